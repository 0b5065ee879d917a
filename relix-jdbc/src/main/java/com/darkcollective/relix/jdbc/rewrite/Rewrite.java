package com.darkcollective.relix.jdbc.rewrite;

import java.util.List;

/**
 * A query to run in place of the application's.
 *
 * @param sql its text, for the same kind of statement as the original's: prepared or plain
 * @param parameters for each {@code ?} of the text, in order, the index from 1 of the original's parameter to bind
 * @param rules the codes of the rules for whose sake it is used
 */
public record Rewrite(String sql, List<Integer> parameters, List<String> rules) {
    public Rewrite {
        parameters = List.copyOf(parameters);
        rules = List.copyOf(rules);
    }
}
