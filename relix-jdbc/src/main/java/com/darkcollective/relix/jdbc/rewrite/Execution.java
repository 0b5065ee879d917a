package com.darkcollective.relix.jdbc.rewrite;

import java.sql.SQLException;

/**
 * One call of {@code execute} or {@code executeQuery}, which can be carried out in either way. The result of the last
 * call of {@link #asWritten} or {@link #rewritten} is the application's.
 */
public interface Execution<T> {
    /** Runs the application's own text, on its own statement. */
    T asWritten(Reason why) throws SQLException;

    /** Runs another text, with the statement's settings and values. The application must not see the result yet. */
    T rewritten(Rewrite rewrite) throws SQLException;

    /** Closes and forgets what {@link #rewritten} gave, with its warnings. It is also called when that has failed. */
    void discard() throws SQLException;

    /** How many parameters the application has bound: the highest index, or 0. */
    int parameterCount();

    /**
     * The {@link java.sql.Types} code that a parameter, from 1, was bound as: by its setter, by the type given to {@code
     * setNull} or {@code setObject}, or by the class of the object. It is {@code OTHER} if the parameter is not bound,
     * is a stream that can be read only once, or has any other type.
     */
    int parameterType(int index);
}
