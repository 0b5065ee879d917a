package com.darkcollective.relix.sql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What follows FROM. */
public sealed interface From permits Source, From.Join {
    /** Whether a filter on this, once the engine has moved it down, could meet a row that this leaves out. */
    boolean discards();

    /** The items of a FROM, left to right. */
    static List<Source> sources(@Nullable From from) {
        List<Source> sources = new ArrayList<>();
        visit(from, sources::add, join -> {});
        return sources;
    }

    /** The joins of a FROM, each after those in its sides. */
    static List<Join> joins(@Nullable From from) {
        List<Join> joins = new ArrayList<>();
        visit(from, source -> {}, joins::add);
        return joins;
    }

    /** Whether some join has another as its right side, and so in parentheses. */
    static boolean nestsJoins(@Nullable From from) {
        return from instanceof Join join && (join.right() instanceof Join || nestsJoins(join.left()));
    }

    private static void visit(@Nullable From from, Consumer<Source> sources, Consumer<Join> joins) {
        if (from instanceof Join join) {
            visit(join.left(), sources, joins);
            visit(join.right(), sources, joins);
            joins.accept(join);
        } else if (from instanceof Source source) {
            sources.accept(source);
        }
    }

    /** Two items joined by {@code keywords}, such as "LEFT JOIN". One that is {@code listed} is a comma where it can be, with its condition in the WHERE. */
    record Join(
            From left,
            String keywords,
            From right,
            @Nullable Fragment condition,
            List<Fragment> using,
            boolean listed) implements From {
        public Join(From left, String keywords, From right, @Nullable Fragment condition) {
            this(left, keywords, right, condition, List.of(), false);
        }

        @Override
        public boolean discards() {
            return true;
        }
    }
}
