package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SQL expression. It holds its parts instead of their text, so nesting copies nothing and names are chosen late. */
public final class Fragment {
    /** What an expression may hold, which decides where it may be repeated or moved. */
    public enum Trait {
        VOLATILE(1),
        MAY_FAIL(2),
        SUBQUERY(4),
        AGGREGATE(8),
        WINDOW(16),
        PARAMETER(32),
        /** A column of a derived table, in whose place an engine may put the expression that defines it. */
        INLINED(64);

        private final int bit;

        Trait(int bit) {
            this.bit = bit;
        }
    }

    /** A column of an item of some FROM. */
    record ColumnOf(Source source, Name name) {}

    /** The whole row of an item. A table that has since been fenced has lost its type, and its row is {@code built}. */
    record RowOf(Source source, @Nullable Fragment built) {}

    record Parameter(int number) {}

    /** One that may hold a question mark, which is doubled where parameters are written so. */
    record Operator(String symbol) {}

    private static final int CHEAP = 24;

    final Object[] parts;
    private final Precedence precedence;
    private final int traits;
    private final int size;
    private final int depth;
    private final int level;

    private Fragment(Precedence precedence, int ownTraits, Object[] parts) {
        int all = ownTraits;
        long nodes = 1;
        int below = 0;
        int innermost = -1;
        for (Object part : parts) {
            if (part instanceof Fragment fragment) {
                all |= fragment.traits;
                nodes += fragment.size;
                below = Math.max(below, fragment.depth);
                innermost = Math.max(innermost, fragment.level);
            } else if (part instanceof ColumnOf column) {
                innermost = column.source().level();
            } else if (part instanceof RowOf row) {
                innermost = row.source().level();
            }
        }
        this.parts = parts;
        this.precedence = precedence;
        this.traits = all;
        this.size = (int) Math.min(nodes, Integer.MAX_VALUE);
        this.depth = below + 1;
        this.level = innermost;
    }

    private Fragment(Fragment model, int traits) {
        this.parts = model.parts;
        this.precedence = model.precedence;
        this.traits = traits;
        this.size = model.size;
        this.depth = model.depth;
        this.level = model.level;
    }

    /** Joins parts, each SQL text or a fragment. A user's text must go through the dialect's quoting first. */
    public static Fragment of(Precedence precedence, Object... parts) {
        return new Fragment(precedence, 0, parts);
    }

    public static Fragment atom(Object... parts) {
        return of(Precedence.ATOM, parts);
    }

    public static Fragment call(String function, Fragment... arguments) {
        return call(function, Arrays.asList(arguments));
    }

    public static Fragment call(String function, List<Fragment> arguments) {
        return atom(function, "(", list(arguments), ")");
    }

    public static Fragment list(List<Fragment> items) {
        return joined(Precedence.OR, ", ", items);
    }

    public static Fragment joined(Precedence precedence, String separator, List<Fragment> items) {
        if (items.size() == 1) {
            return items.get(0);
        }
        Object[] parts = new Object[Math.max(0, 2 * items.size() - 1)];
        Arrays.setAll(parts, i -> i % 2 == 0 ? items.get(i / 2) : separator);
        return of(precedence, parts);
    }

    /** A left-associative operator. Comparisons do not associate at all. */
    public static Fragment binary(Precedence precedence, Fragment left, String operator, Fragment right) {
        return of(
                precedence,
                precedence == Precedence.COMPARISON ? left.above(precedence) : left.atLeast(precedence),
                " ",
                operator,
                " ",
                right.above(precedence));
    }

    public static Fragment and(@Nullable Fragment first, Fragment second) {
        return first == null
                ? second
                : of(Precedence.AND, first.atLeast(Precedence.AND), " AND ", second.atLeast(Precedence.AND));
    }

    public static Fragment column(Source source, Name name) {
        return atom(new ColumnOf(source, name));
    }

    public static Fragment row(Source source, @Nullable Fragment built) {
        source.readBySubquery(); // Its alias is then the name of no column, which would hide it.
        return atom(new RowOf(source, built));
    }

    public static Fragment parameter(int number) {
        return new Fragment(Precedence.ATOM, Trait.PARAMETER.bit, new Object[] {new Parameter(number)});
    }

    public static Fragment operator(String symbol) {
        return atom(new Operator(symbol));
    }

    /** A query in parentheses. */
    public static Fragment subquery(Query query) {
        return new Fragment(Precedence.ATOM, Trait.SUBQUERY.bit, new Object[] {query});
    }

    public Fragment with(Trait trait) {
        return has(trait) ? this : new Fragment(this, traits | trait.bit);
    }

    public Fragment without(Trait trait) {
        return has(trait) ? new Fragment(this, traits & ~trait.bit) : this;
    }

    public boolean has(Trait trait) {
        return (traits & trait.bit) != 0;
    }

    /** Whether this holds an aggregate or a window function, and so belongs to its own SELECT. */
    public boolean readsSeveralRows() {
        return has(Trait.AGGREGATE) || has(Trait.WINDOW);
    }

    /** This, in parentheses if it binds more loosely than {@code wanted}. */
    public Fragment atLeast(Precedence wanted) {
        return precedence.compareTo(wanted) >= 0 ? this : atom("(", this, ")");
    }

    /** This, in parentheses unless it binds more tightly than {@code other}. */
    public Fragment above(Precedence other) {
        return precedence.compareTo(other) > 0 ? this : atom("(", this, ")");
    }

    Precedence precedence() {
        return precedence;
    }

    public int size() {
        return size;
    }

    public int depth() {
        return depth;
    }

    /** The subquery nesting level of the innermost FROM that this reads, or -1 if it reads none. */
    public int level() {
        return level;
    }

    /** Whether writing this twice means the same, and reads well. */
    public boolean canBeRepeated() {
        return size <= CHEAP && !has(Trait.VOLATILE) && !has(Trait.SUBQUERY);
    }

    /** The FROM item of which this is a plain column, if it is one. */
    public @Nullable Source source() {
        return parts.length == 1 && parts[0] instanceof ColumnOf column ? column.source() : null;
    }

    public @Nullable Name columnName() {
        return parts.length == 1 && parts[0] instanceof ColumnOf column ? column.name() : null;
    }
}
