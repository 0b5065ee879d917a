package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.relation.RowLock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SQL query. The names of its columns are given by whatever holds it. */
public sealed interface Query {
    /** One key of an ORDER BY. {@code suffix} has its direction and its NULL order, unless a {@code nullTest} is sorted by first. */
    record Order(Fragment value, String suffix, String nullTest) {
        public Order(Fragment value, String suffix) {
            this(value, suffix, "");
        }

        /** What comes before the key, to place its NULLs. */
        public Fragment lead() {
            return nullTest.isEmpty()
                    ? Fragment.atom()
                    : Fragment.atom(value.above(Precedence.COMPARISON), nullTest, ", ");
        }
    }

    /** A locking clause. With no {@code tables} it applies to the whole FROM. */
    record Locking(RowLock lock, List<Source> tables) {}

    record Select(
            boolean distinct,
            List<Fragment> items,
            @Nullable From from,
            @Nullable Fragment where,
            @Nullable Fragment groupBy,
            @Nullable Fragment having,
            List<Order> order,
            @Nullable Fragment limit,
            List<Fragment> distinctOn,
            List<Locking> locks)
            implements Query {
        /** A SELECT with no other clause. */
        public Select(List<Fragment> items, @Nullable From from) {
            this(false, items, from, null, null, null, List.of(), null, List.of(), List.of());
        }

        public Select limited(Fragment clause) {
            return new Select(distinct, items, from, where, groupBy, having, order, clause, distinctOn, locks);
        }

        public Select filtered(Fragment test) {
            return new Select(
                    distinct, items, from, Fragment.and(where, test), groupBy, having, order, limit, distinctOn, locks);
        }
    }

    /** Branches under one set operator. Each key of the order is one of {@code outputs}. */
    record Compound(
            String operator,
            List<Query> branches,
            List<Fragment> outputs,
            List<Order> order,
            @Nullable Fragment limit) implements Query {}

    /** A SELECT whose one item yields all the columns, and names them. */
    record Generator(Select select) implements Query {}

    record Values(List<Fragment> rows) implements Query {}

    record Named(Name name, List<Name> columns, Query query, boolean recursive, Storage storage) {}

    /** Whether the engine is told to store the rows of a WITH query. */
    enum Storage {
        UNSTATED(""),
        MATERIALIZED("MATERIALIZED "),
        NOT_MATERIALIZED("NOT MATERIALIZED ");

        final String words;

        Storage(String words) {
            this.words = words;
        }
    }

    record With(List<Named> definitions, Query body) implements Query {}
}
