package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.lower.PlanSurvey;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import com.darkcollective.relix.sql.text.UniqueNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How each column of the plan is spelt at the point that has been reached, and the derived tables that change that. */
final class Bindings {
    /** The alias of a derived table that has no better one. */
    static final Name DERIVED = Name.of("t");

    private static final Name SORT_KEY = Name.of("sort_key");
    private static final Name VALUE = Name.of("value");

    /** Past this size a computed column is not folded into another expression, which keeps expressions shallow. */
    private static final int LARGEST_FOLDED = 200;

    private final PlanSurvey survey;
    private final ColumnMap<Fragment> spellings = new ColumnMap<>(64);

    /** The spellings that the subqueries being written have replaced. */
    private final Deque<Map.Entry<Column, Fragment>> hidden = new ArrayDeque<>();

    /** How many subqueries and laterals enclose what is being written. */
    int level;

    /** How many of the WITH queries in scope read an outer row. */
    int correlatedWiths;

    /** How many columns the derived tables have in all. */
    private int listed;

    Bindings(PlanSurvey survey) {
        this.survey = survey;
    }

    boolean readsOuterRow(RelNode node) {
        return level > 0
                && (!node.freeColumns().isEmpty() || (correlatedWiths > 0 && node.contains(Kind.WITH_REFERENCE)));
    }

    boolean readsOuterRow(Operand value) {
        return level > 0
                && FreeColumns.of(value).stream()
                        .map(this::of)
                        .anyMatch(spelling -> spelling.level() >= 0 && spelling.level() < level);
    }

    Fragment of(Column column) {
        Fragment spelling = spellings.get(column);
        if (spelling == null) {
            throw new IllegalArgumentException("the plan reads " + column + ", which it does not define");
        }
        Source source = spelling.source();
        if (source != null && source.level() < level) {
            source.readBySubquery();
        }
        if (source != null && (column.type().isText() || column.type().isOpaque())) {
            source.holdsText(spelling);
        }
        return spelling;
    }

    List<Fragment> of(List<Column> columns) {
        return Lists.map(columns, this::of);
    }

    void bind(List<Column> columns, List<Fragment> values) {
        for (int i = 0; i < columns.size(); i++) {
            Fragment before = level == 0 ? null : spellings.get(columns.get(i));
            if (before != null) {
                hidden.push(Map.entry(columns.get(i), before));
            }
            spellings.put(columns.get(i), values.get(i));
        }
    }

    /** Writes a subquery or a lateral. It may hold a copy of a relation around it, whose columns it must not respell. */
    <T> T nested(Supplier<T> work) {
        int mark = hidden.size();
        level++;
        T result = work.get();
        level--;
        while (hidden.size() > mark) {
            Map.Entry<Column, Fragment> outer = hidden.pop();
            spellings.put(outer.getKey(), outer.getValue());
        }
        return result;
    }

    /** Whether this is a column of the present FROM, and nothing more. */
    boolean isPlain(Fragment value) {
        return value.source() != null && value.level() == level;
    }

    /**
     * Whether expressions can be written over the block as it stands, with its computed columns spelt out in them.
     * With {@code alsoSelected}, those columns stay in the select list too.
     */
    boolean canFold(Block block, List<Operand> expressions, boolean alsoSelected) {
        if (!block.computes) {
            return true;
        }
        Set<Fragment> used = new HashSet<>();
        for (Operand expression : expressions) {
            List<Column> reads = new ArrayList<>();
            FreeColumns.forEach(expression, reads::add);
            for (Fragment value : of(reads)) {
                if (value.source() != null) {
                    continue;
                }
                boolean repeated = !used.add(value) || alsoSelected;
                if (expression.containsAny(KindSet.SUBQUERIES)
                        || WholeRows.findAnonymous(expression) != null
                        || value.size() > LARGEST_FOLDED
                        || (repeated && !value.canBeRepeated())) {
                    return false;
                }
                // An expression may be spelt with its operands twice, or be evaluated before the filter that guards it.
                if (!(expression instanceof AttributeOperand)
                        && (value.has(Fragment.Trait.VOLATILE)
                                || (alsoSelected && value.has(Fragment.Trait.MAY_FAIL)))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** A block that reads a query as a derived table, to whose columns {@code heading} is then bound. */
    Block over(Query query, List<Column> heading, @Nullable Name alias) {
        return read(
                Source.derived(query, alias == null ? DERIVED : alias, names(heading, new UniqueNames()), level),
                heading);
    }

    Block read(Source source, List<Column> heading) {
        if (source.query() != null) {
            listed += heading.size();
            Limits.checkColumns(listed, SourceLocation.NONE);
        }
        survey.noteColumns(source.columnNames());
        bind(heading, source.columns());
        return new Block(source);
    }

    static List<Name> names(List<Column> heading, UniqueNames unique) {
        return heading.isEmpty()
                ? new ArrayList<>(List.of(unique.take(VALUE)))
                : Lists.map(heading, column -> unique.take(column.name()));
    }

    /** A block as a query. SQL keeps no order through one, so its columns end with the keys that it would not select. */
    record Export(Query query, List<Name> names, List<Query.Order> order, List<Integer> keys) {}

    /** With {@code sorted}, the query keeps its own ORDER BY too. */
    Export export(Block block, List<Column> heading, boolean sorted) {
        List<Fragment> items = of(heading);
        UniqueNames unique = new UniqueNames();
        List<Name> names = Lists.map(heading, column -> unique.take(column.name()));
        // To sort locked rows again would lock them all before the first is given.
        List<Query.Order> order = block.locks.isEmpty() ? block.order : List.of();
        List<Integer> keys = new ArrayList<>(order.size());
        for (Query.Order key : order) {
            if (!items.contains(key.value())) {
                items.add(key.value());
                names.add(unique.take(SORT_KEY));
            }
            keys.add(items.indexOf(key.value()));
        }
        Query query = (sorted ? block : block.unordered()).select(items);
        return new Export(query, names.isEmpty() ? List.of(VALUE) : names, order, keys);
    }

    /** A block that reads an exported query, and sorts as that did. */
    Block read(Source source, List<Column> heading, Export export) {
        Block block = read(source, heading);
        block.order = Lists.zip(
                export.keys(),
                export.order(),
                (position, key) -> new Query.Order(source.columns().get(position), key.suffix(), key.nullTest()));
        return block;
    }

    /** Makes the block a derived table, and keeps its order. */
    Block wrap(Block block, List<Column> heading) {
        return wrap(block, heading, false);
    }

    Block wrap(Block block, List<Column> heading, boolean sorted) {
        Export export = export(block, heading, sorted);
        return read(Source.derived(export.query(), aliasOf(block, heading), export.names(), level), heading, export);
    }

    /** Makes the block a derived table, for an operator that keeps no order. */
    Block wrapUnordered(Block block, List<Column> heading) {
        return over(block.unordered().select(of(heading)), heading, aliasOf(block, heading));
    }

    private static Name aliasOf(Block block, List<Column> heading) {
        if (block.alias != null) {
            return block.alias;
        }
        Name shared = heading.isEmpty() ? null : heading.get(0).qualifier();
        return shared != null && heading.stream().allMatch(column -> shared.matches(column.qualifier()))
                ? shared
                : DERIVED;
    }
}
