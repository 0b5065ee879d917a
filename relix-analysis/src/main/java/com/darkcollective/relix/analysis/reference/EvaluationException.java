package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.value.UndecidedException;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.time.DateTimeException;
import java.util.Objects;

/** A query failed on the rows that it met. */
public final class EvaluationException extends RelixException {
    private static final long serialVersionUID = 1L;

    private final boolean overflow;

    EvaluationException(String problem, SourceLocation location) {
        super(problem, location);
        this.overflow = false;
    }

    /** Gives a place to the failure of an operation on values. */
    EvaluationException(RuntimeException failure, SourceLocation location) {
        super(Objects.requireNonNullElse(failure.getMessage(), "the operation failed"), location);
        this.overflow = failure instanceof ArithmeticException || failure instanceof DateTimeException;
        initCause(failure);
    }

    /** Whether the evaluator gave up, where an engine might not: at one of its limits, or at something that it lacks. */
    public boolean isUndecided() {
        return getCause() instanceof UndecidedException;
    }

    /** Whether a result was too large for its type. */
    public boolean isOverflow() {
        return overflow;
    }
}
