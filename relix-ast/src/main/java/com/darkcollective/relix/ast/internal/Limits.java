package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.source.LimitException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;

/** The sizes past which input is refused. */
public final class Limits {
    public static final int TEXT = 16 << 20;
    public static final int DEPTH = 50_000;
    public static final int NODES = 1_000_000;

    private Limits() {}

    public static void checkText(SourceText source) {
        if (source.text().length() > TEXT) {
            throw new LimitException("the text is longer than the limit of 16 MiB", source.at(0));
        }
    }

    public static void checkDepth(int depth, SourceLocation location) {
        if (depth > DEPTH) {
            throw new LimitException("the query is nested deeper than the limit of 50,000 levels", location);
        }
    }

    /** For work that lists a whole heading at each level, and so can be far larger than the query. */
    public static void checkColumns(int listed, SourceLocation location) {
        if (listed > NODES) {
            throw new LimitException(
                    "the query's joins and derived tables list more than the limit of 1,000,000 columns", location);
        }
    }

    /** A statement is bound at every index up to its highest parameter. */
    public static void checkParameter(int number, SourceLocation location) {
        if (number > NODES) {
            throw new LimitException("the number of this parameter is past the limit of 1,000,000", location);
        }
    }

    public static void checkNodes(int nodes, SourceLocation location) {
        if (nodes > NODES) {
            throw new LimitException(
                    "with its views expanded, the query is larger than the limit of 1,000,000 nodes", location);
        }
    }
}
