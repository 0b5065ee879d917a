package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays a statement out: a clause to a line, with subqueries indented. */
public final class SqlPrinter {
    private static final int SHORT_LIST = 12;

    private final Lexicon lexicon;
    private final boolean positional;
    private final Aliases aliases;
    private final Layout out = new Layout();
    private final List<Integer> parameters = new ArrayList<>();
    private final BitSet printed = new BitSet();

    /** What is yet to follow the statement's own first SELECT. */
    private String hint = "";

    /** How many derived tables and WITH queries enclose what is being printed. */
    private int derivations;

    /** How many subqueries do. */
    private int subqueries;

    /** The only item of the FROM being printed, whose columns need no qualifier. */
    private @Nullable Source soleSource;

    /** The output names that a bare column name would be taken for in the clause being printed. */
    private Set<String> hidden = Set.of();

    /** {@code isColumn} knows the names of the columns of the plan and of its tables, in lower case. */
    public SqlPrinter(Lexicon lexicon, boolean positional, Predicate<String> isColumn) {
        this.lexicon = lexicon;
        this.positional = positional;
        this.aliases = new Aliases(lexicon, isColumn);
    }

    public String print(Query query, List<Name> names) {
        hint = lexicon.hint();
        query(query, names);
        return out.after(lexicon.preamble());
    }

    /** The parameter for each index at which a value is bound. A numbered placeholder's index is its number. */
    public List<Integer> parameters() {
        boolean numbered = !positional && !lexicon.parameter(1).equals("?");
        return numbered && !parameters.isEmpty()
                ? IntStream.rangeClosed(1, Collections.max(parameters)).boxed().toList()
                : parameters;
    }

    public boolean hasPrinted(int parameter) {
        return printed.get(parameter);
    }

    /** With no {@code names}, the columns are left unnamed. */
    private void query(Query query, List<Name> names) {
        if (query instanceof Query.Select select) {
            select(select, names);
        } else if (query instanceof Query.Compound compound) {
            lexicon.reached(
                    Lexicon.Size.SET_OPERATION_BRANCHES, compound.branches().size());
            query(compound.branches().get(0), names);
            for (Query branch :
                    compound.branches().subList(1, compound.branches().size())) {
                out.line(compound.operator());
                out.line("");
                query(branch, List.of());
            }
            // By position, since SQLite would look for a name among the input columns of the first branch.
            orderAndLimit(compound.order(), compound.limit(), () -> new Outputs(compound.outputs(), List.of()));
        } else if (query instanceof Query.Generator generator) {
            select(generator.select(), List.of());
        } else if (query instanceof Query.With with) {
            with(with, names);
        } else {
            out.append("VALUES");
            List<Fragment> rows = ((Query.Values) query).rows();
            out.list(rows.size(), rows.size() > 1, i -> expression(rows.get(i)));
        }
    }

    private void with(Query.With with, List<Name> names) {
        out.append(with.definitions().stream().anyMatch(Query.Named::recursive) ? "WITH RECURSIVE " : "WITH ");
        String separator = "";
        for (Query.Named named : with.definitions()) {
            out.append(separator)
                    .append(lexicon.identifier(named.name()))
                    .append(named.recursive() ? columnList(named.columns()) : "");
            out.append(" AS ").append(named.storage().words);
            derived(named.query(), named.recursive() ? List.of() : named.columns());
            separator = ", ";
        }
        out.line("");
        query(with.body(), names);
    }

    private void select(Query.Select select, List<Name> names) {
        List<Source> sources = From.sources(select.from());
        lexicon.reached(Lexicon.Size.TABLES_IN_A_JOIN, sources.size());
        lexicon.reached(Lexicon.Size.OUTPUT_COLUMNS, select.items().size());
        List<String> held = aliases.assign(sources);
        Source outerSource = soleSource;
        Set<String> outerHidden = hidden;
        soleSource = sources.size() == 1 ? sources.get(0) : null;
        hidden = Set.of();

        List<Fragment> items = select.items();
        // SQLite numbers the namesakes in a parenthesized join, so no column keeps its own name beside one.
        boolean nestsJoins = From.nestsJoins(select.from());
        for (Source source : sources) {
            source.derivations = derivations;
            source.subqueries = subqueries;
        }
        out.append("SELECT");
        if (!out.isIndented()) {
            out.append(hint);
            hint = "";
        }
        out.append(select.distinct() ? " DISTINCT" : "");
        distinctOn(select, names);
        if (soleSource != null
                && lexicon.windowsSeeOutputs()
                && Lists.any(items, item -> item.has(Fragment.Trait.WINDOW))) {
            hidden = Outputs.renamed(items, names, soleSource);
        }
        out.list(
                items.size(),
                items.size() > 1 && isLong(items),
                i -> item(items.get(i), i < names.size() ? names.get(i) : null, nestsJoins));
        hidden = Set.of();
        Fragment joining = null;
        if (select.from() != null) {
            out.line("FROM ");
            joining = listed(select.from(), null);
        }
        condition("WHERE ", select.where() == null ? joining : Fragment.and(joining, select.where()));
        if (soleSource != null
                && (select.groupBy() != null
                        || select.having() != null
                        || !select.order().isEmpty())) {
            hidden = Outputs.renamed(items, names, soleSource);
        }
        if (select.groupBy() != null) {
            out.line("GROUP BY ");
            expression(select.groupBy());
        }
        condition("HAVING ", select.having());
        if (names.isEmpty() && Lists.any(items, item -> item.columnName() == null)) {
            // PostgreSQL names CAST(k AS TEXT) k, and ORDER BY prefers an output to an input.
            soleSource = null;
        }
        orderAndLimit(select.order(), select.limit(), () -> Outputs.of(select, names));
        for (Query.Locking locking : select.locks()) {
            String tables = String.join(", ", Lists.map(locking.tables(), table -> table.alias));
            out.line(locking.lock().clause(tables.isEmpty() ? "" : " OF " + tables));
        }
        soleSource = outerSource;
        hidden = outerHidden;
        aliases.release(held);
    }

    /** Its keys are found as those of ORDER BY are, so they are spelt alike. */
    private void distinctOn(Query.Select select, List<Name> names) {
        if (select.distinctOn().isEmpty()) {
            return;
        }
        Source outerSource = soleSource;
        if (names.isEmpty()) {
            soleSource = null;
        } else if (soleSource != null) {
            hidden = Outputs.renamed(select.items(), names, soleSource);
        }
        out.append(" DISTINCT ON (");
        keys(Lists.map(select.distinctOn(), key -> new Query.Order(key, "")), Outputs.of(select, names));
        out.append(")");
        soleSource = outerSource;
        hidden = Set.of();
    }

    private static boolean isLong(List<Fragment> items) {
        long size = 0;
        for (Fragment item : items) {
            size += item.size() + 1L;
        }
        return size > SHORT_LIST;
    }

    private void item(Fragment value, @Nullable Name name, boolean alwaysNamed) {
        expression(value);
        Name own = value.columnName();
        if (name != null && (alwaysNamed || own == null || !speltAlike(own, name))) {
            out.append(" AS ").append(lexicon.alias(name));
        }
    }

    private boolean speltAlike(Name one, Name other) {
        return one.folded().equals(other.folded()) && lexicon.identifier(one).equals(lexicon.identifier(other));
    }

    /** Prints the items of a FROM, and adds the conditions of the joins that became commas to those {@code earlier}. */
    private @Nullable Fragment listed(From from, @Nullable Fragment earlier) {
        if (!(from instanceof From.Join join && join.listed())) {
            from(from);
            return earlier;
        }
        Fragment left = listed(join.left(), earlier);
        out.append(", ");
        Fragment both = listed(join.right(), left);
        return join.condition() == null ? both : Fragment.and(both, join.condition());
    }

    private void from(From from) {
        if (from instanceof From.Join join) {
            from(join.left());
            out.line(join.keywords() + " ");
            if (join.right() instanceof From.Join) {
                out.parenthesized(() -> from(join.right()));
            } else {
                from(join.right());
            }
            if (join.condition() != null) {
                out.append(" ON ");
                conjuncts(join.condition());
            } else if (!join.using().isEmpty()) {
                expression(Fragment.atom(" USING (", Fragment.list(join.using()), ")"));
            }
            return;
        }
        Source source = (Source) from;
        if (source.table != null) {
            Name catalog = source.table.catalog();
            Name schema = source.table.schema();
            String table = lexicon.identifier(source.table.name());
            out.append(source.only ? "ONLY " : "");
            out.append(catalog == null ? "" : lexicon.identifier(catalog) + ".");
            out.append(schema == null ? "" : lexicon.identifier(schema) + ".").append(table);
            out.append(
                    table.equalsIgnoreCase(source.alias)
                                    && (table.equals(source.alias) || Character.isLetter(table.charAt(0)))
                            ? ""
                            : " AS " + source.alias);
            if (source.sample != null) {
                expression(source.sample);
            }
        } else if (source.function != null) {
            expression(source.function);
            out.append(" AS ").append(source.alias).append(columnList(source.columnNames));
        } else if (source.query != null) {
            derived(source.query, source.columnNames);
            out.append(" AS ").append(source.alias);
            out.append(
                    source.query instanceof Query.Values && lexicon.namesValues()
                            ? columnList(source.columnNames)
                            : "");
        }
    }

    private void condition(String keyword, @Nullable Fragment condition) {
        if (condition != null) {
            out.line(keyword);
            conjuncts(condition);
        }
    }

    /** Puts each conjunct after the first on a line of its own. */
    private void conjuncts(Fragment condition) {
        Deque<Fragment> unprinted = new ArrayDeque<>(4);
        unprinted.push(condition);
        int count = 0;
        while (!unprinted.isEmpty()) {
            Fragment next = unprinted.pop();
            if (next.precedence() == Precedence.AND) {
                for (int i = next.parts.length - 1; i >= 0; i -= 2) {
                    unprinted.push((Fragment) next.parts[i]);
                }
                continue;
            }
            out.indent();
            if (count++ > 0) {
                out.line("AND ");
            }
            expression(next);
            out.outdent();
        }
        lexicon.reached(Lexicon.Size.EXPRESSION_DEPTH, count);
    }

    private void orderAndLimit(List<Query.Order> order, @Nullable Fragment limit, Supplier<Outputs> outputs) {
        if (!order.isEmpty()) {
            out.line("ORDER BY ");
            keys(order, outputs.get());
        }
        if (limit != null) {
            out.line("");
            expression(limit);
        }
    }

    /** A key that is selected is named by its output, so that it is computed once. */
    private void keys(List<Query.Order> keys, Outputs outputs) {
        String separator = "";
        for (Query.Order key : keys) {
            out.append(separator);
            parts(key.lead());
            String output = outputs.referenceTo(key.value(), lexicon);
            if (output == null) {
                expression(key.value());
            } else {
                out.append(output);
            }
            out.append(key.suffix());
            separator = ", ";
        }
    }

    private void expression(Fragment fragment) {
        lexicon.reached(Lexicon.Size.EXPRESSION_DEPTH, fragment.depth());
        parts(fragment);
    }

    private void parts(Fragment fragment) {
        for (Object part : fragment.parts) {
            if (part instanceof String text) {
                out.append(text);
            } else if (part instanceof Fragment inner) {
                parts(inner);
            } else if (part instanceof Fragment.ColumnOf column) {
                if (column.source().derivations < derivations) {
                    lexicon.readInDerivedTable(column.name());
                }
                if (column.source().subqueries < subqueries && column.source().isText(column.name())) {
                    lexicon.correlatedByText();
                }
                if (column.source() != soleSource
                        || hidden.contains(column.name().folded())) {
                    out.append(column.source().alias).append(".");
                }
                out.append(lexicon.identifier(column.name()));
            } else if (part instanceof Fragment.RowOf row) {
                if (row.built() != null && row.source().isFenced()) {
                    parts(row.built());
                } else {
                    out.append(row.source().alias);
                }
            } else if (part instanceof Fragment.Operator operator) {
                out.append(positional ? operator.symbol().replace("?", "??") : operator.symbol());
            } else if (part instanceof Fragment.Parameter parameter) {
                parameters.add(parameter.number());
                printed.set(parameter.number());
                out.append(positional ? "?" : lexicon.parameter(parameter.number()));
            } else {
                subqueries++;
                nested((Query) part, List.of());
                subqueries--;
            }
        }
    }

    private void derived(Query query, List<Name> names) {
        derivations++;
        nested(query, names);
        derivations--;
    }

    private void nested(Query query, List<Name> names) {
        Source outerSource = soleSource;
        soleSource = null;
        out.parenthesized(() -> query(query, names));
        soleSource = outerSource;
    }

    private String columnList(List<Name> names) {
        return " (" + String.join(", ", Lists.map(names, lexicon::identifier)) + ")";
    }
}
