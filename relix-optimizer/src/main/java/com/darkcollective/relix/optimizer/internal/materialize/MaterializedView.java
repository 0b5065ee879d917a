package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A materialized view in the form in which it is matched. It is made once, and shared between threads. */
final class MaterializedView {
    /** One of its tables: whether a query must read that too, the columns that it mentions, and what it asks of single ones. */
    record Use(RelationName table, boolean isRequired, Mentions mentions, List<Restriction> restrictions) {}

    record Restriction(int position, Condition condition) {}

    /** The table as declared. That of a catalog may be a mere outline. */
    final Table table;

    /** The tables that its query reaches. */
    final Set<RelationName> reads = new LinkedHashSet<>();

    /** Its values are those of its columns, then its keys. One that cannot be used is a reference to no column. */
    final Block block;

    final boolean grouped;
    final List<Use> uses = new ArrayList<>();

    /** Its rows: as counted, or else as estimated, with a little more for each thing that makes it finer. */
    final double size;

    /** Why it answers no query, if so. */
    final @Nullable String refusal;

    private static final Operand UNUSABLE = Decomposition.read(new Column(0, null, Name.of(""), Type.NULL));

    /** @param query that of the table, bound and simplified */
    MaterializedView(Table table, RelNode query, SymbolTable symbols) {
        this.table = table;
        PropertyDeriver properties = new PropertyDeriver();
        Set<RelNode> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        RelNode unsorted = Trees.rewrite(
                query, node -> node instanceof SortNode sort && !query.containsAny(LIMITS) ? sort.input() : node);
        Block flat = Block.of(unsorted, Lists.map(query.heading(), Decomposition::read), properties, taken);
        AggregationNode groups =
                flat != null && flat.inputs().size() == 1 && flat.conjuncts().isEmpty()
                        ? grouping(flat.inputs().get(0).node())
                        : null;
        grouped = groups != null;
        if (flat != null && groups != null) {
            List<Operand> values = Lists.map(
                    flat.values(),
                    value -> value instanceof AttributeOperand item
                            ? groups.expressions().get(groups.declaredColumns().indexOf(item.column()))
                            : UNUSABLE);
            groups.expressions().stream()
                    .filter(item -> !(item instanceof AggregateCall))
                    .forEach(values::add);
            flat = groups.groupingSets().isEmpty() ? Block.of(groups.input(), values, properties, taken) : null;
        }
        String problem = problem(query, flat);
        refusal = problem;
        if (flat == null || problem != null) {
            block = new Block(List.of(), List.of(), List.of());
            size = 0;
            return;
        }
        LosslessJoins joins = new LosslessJoins(symbols);
        block = joins.normalized(new Block(
                flat.inputs(),
                flat.conjuncts(),
                Lists.map(flat.values(), value -> varying(value) == null ? value : UNUSABLE)));
        int fineness = (grouped ? keys().stream().mapToInt(Periods::fineness).sum() : 1_000)
                - block.conjuncts().size();
        OptionalLong counted = table.statistics().rows();
        size = (counted.isPresent() ? (double) counted.getAsLong() : properties.expectedRows(query)) + fineness / 1e4;
        Set<RelationName> required = new HashSet<>();
        joins.without(block, node -> true, false).inputs().forEach(input -> required.add(input.name()));
        block.inputs().forEach(input -> uses.add(use(input, required.contains(input.name()))));
        uses.sort(Comparator.comparing(use -> !use.isRequired));
    }

    private static final KindSet LIMITS = KindSet.of(Kind.LIMIT, Kind.LIMIT_WITH_TIES);

    /** A γ, or a δ as the γ that it is. Null for any other operator. */
    static @Nullable AggregationNode grouping(RelNode node) {
        if (node instanceof DistinctNode distinct && !node.heading().isEmpty()) {
            List<Column> heading = node.heading();
            return new AggregationNode(
                    Lists.map(heading, Decomposition::read), heading, List.of(), distinct.input(), node.location());
        }
        return node instanceof AggregationNode groups ? groups : null;
    }

    List<Operand> keys() {
        return block.values().subList(table.columns().size(), block.values().size());
    }

    private @Nullable String problem(RelNode query, @Nullable Block flat) {
        String problem = table.doubtOfRows();
        for (RelNode node : Trees.operators(query)) {
            if (node instanceof RelationNode scan) {
                reads.add(scan.table().name());
                if (scan.table().hasRowSecurity()) {
                    problem = "the rows of " + scan.name() + " are behind a barrier, or depend on who reads them";
                }
            }
        }
        if (problem != null || query.contains(Kind.BARRIER)) {
            return problem != null ? problem : "it would bypass a barrier or a row filter";
        }
        if (query.isVolatile()) {
            return Objects.requireNonNull(Gates.deterministic(query)).text();
        }
        if (query.heading().size() != table.columns().size()) {
            return "its query has another number of columns";
        }
        if (flat == null
                || query.containsAny(KindSet.SUBQUERIES)
                || Lists.any(flat.inputs(), input -> input.scan() == null)) {
            return "its query is more than tables that are joined, filtered and grouped";
        }
        for (Predicate condition : flat.conditions()) {
            Operand cause = varying(condition);
            if (cause != null) {
                return "its rows depend on " + Brief.of(cause) + ", as that was at its last refresh";
            }
        }
        return null;
    }

    /** A part of an expression that may have another value in another statement, as the time and the user do. */
    private static @Nullable Operand varying(Operand expression) {
        for (AstNode node : Trees.nodes(expression)) {
            if (node instanceof ParameterOperand
                    || (node instanceof FunctionCall call
                            && (call.operands().isEmpty()
                                    || isSessionValue(call)
                                    || call.has(FunctionProperty.READS_TABLES)
                                    || call.has(FunctionProperty.READS_THE_SESSION)))) {
                return (Operand) node;
            }
        }
        return null;
    }

    private Use use(Block.Input input, boolean required) {
        RelationNode scan = Objects.requireNonNull(input.scan());
        RelationName name = scan.table().name();
        if (block.inputs().stream().filter(other -> name.equals(other.name())).count() > 1) {
            return new Use(name, required, Mentions.ALL, List.of());
        }
        List<Operand> all = Lists.concat(block.conditions(), block.values());
        List<Restriction> restrictions = new ArrayList<>();
        Facts none = new Facts(List.of(), Set.of());
        for (Predicate conjunct : block.conjuncts()) {
            Set<Column> read = conjunct.freeColumns();
            if (read.size() == 1 && scan.declaredColumns().containsAll(read) && !(conjunct instanceof NullPredicate)) {
                restrictions.add(new Restriction(
                        scan.table().positionOf(read.iterator().next().name()),
                        Condition.of(none.canonical(conjunct))));
            }
        }
        return new Use(name, required, Mentions.of(scan, all, column -> true), restrictions);
    }

    /** As {@code LOCALTIMESTAMP(0)} is, and {@code ARRAY[1, 2]} is not. */
    private static boolean isSessionValue(FunctionCall call) {
        return call.function() instanceof NativeFunction own
                && own.syntax() == NativeFunction.Syntax.FORM
                && !call.contains(Kind.ATTRIBUTE)
                && call.type().kind() != TypeKind.ARRAY;
    }
}
