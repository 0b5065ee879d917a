package com.darkcollective.relix.engine.plan;

import static com.darkcollective.relix.ast.internal.InputFact.IGNORES_DUPLICATES;
import static com.darkcollective.relix.ast.internal.InputFact.KEEPS_COLUMNS;
import static com.darkcollective.relix.ast.internal.InputFact.KEEPS_ORDER;
import static com.darkcollective.relix.ast.internal.InputFact.POSITIONAL;
import static com.darkcollective.relix.ast.internal.InputFact.READS_WHOLE_ROWS;
import static com.darkcollective.relix.ast.internal.InputFact.REPEATS;
import static com.darkcollective.relix.ast.internal.InputFact.ROW_WISE;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.files.FileTable;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.RemoteTable;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.placement.Placement;
import com.darkcollective.relix.engine.placement.TableLocations;
import com.darkcollective.relix.engine.scan.ScannedTable;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.sql.WrittenSql;
import com.darkcollective.relix.sql.decimal.DecimalLowering;
import com.darkcollective.relix.sql.decimal.DecimalTarget;
import com.darkcollective.relix.sql.dialect.Fidelity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a plan, from the top, into the largest fragments that one database can run with the same meaning. Each fragment is
 * replaced by a scan of the table that will hold its rows, and what remains is for the embedded DuckDB.
 */
final class SqlPushdownPlanner {
    /**
     * What the operators above ask of a relation.
     *
     * @param whole they take its columns by position, so none can be left out
     * @param repeated it may be evaluated many times or never, which a single fetch is like only if it is pure
     * @param asSet they cannot tell how often a row occurs
     */
    private record Demand(boolean whole, boolean repeated, boolean asSet) {}

    /** A statement, and the database that runs it. */
    record Whole(Database database, String sql) {}

    private final SchemaAnnotations schemas;
    private final PropertyDeriver properties;
    private final TableLocations tables;
    private final Placement placement;
    private final LocalTables locals;
    private final JoinRegrouping regrouping;
    private final FirstRows firstRows;
    private final List<Retry.Shortfall> shortfalls = new ArrayList<>();
    private final ScanFragments scans;
    private final DecimalTarget.Extended decimals;
    private final Set<Column> read = new HashSet<>();
    private final IdentityHashMap<RelNode, RelNode> arrivals = new IdentityHashMap<>();
    private final List<Fragment> fragments = new ArrayList<>();
    private final IdentityHashMap<Fragment, RelNode> originals = new IdentityHashMap<>();

    SqlPushdownPlanner(
            TableLocations tables,
            Placement placement,
            LocalTables locals,
            DecimalTarget.Extended decimals,
            SchemaAnnotations schemas,
            int round) {
        this.schemas = schemas;
        this.properties = schemas.properties();
        this.decimals = decimals;
        this.tables = tables;
        this.placement = placement;
        this.locals = locals;
        this.scans = new ScanFragments(tables, locals);
        this.regrouping = new JoinRegrouping(placement, properties);
        this.firstRows = new FirstRows(placement, this::arranged, properties, node -> whole(node) != null, round);
    }

    /** A relation as one statement, or null if no one database can run all of it. */
    @Nullable
    Whole whole(RelNode node) {
        Database database = placement.databaseOf(node);
        if (database == null || !node.freeColumns().isEmpty()) {
            return null;
        }
        if (Fidelity.isFixedPoint(database.profile()) && !DecimalLowering.needsOnlyFixedPoint(node, decimals)) {
            return null;
        }
        try {
            WrittenSql sql = Sql.writer(database.profile()).write(tables.physical(withAColumnIfNone(node)));
            // A warning is of a size limit, or of an error that the database would not raise.
            return sql.warnings().isEmpty() ? new Whole(database, sql.text()) : null;
        } catch (UnsupportedSqlException lacksACapability) {
            return null;
        }
    }

    RelNode cut(RelNode plan) {
        return cut(PartialAggregates.inSources(plan, this::isSent, schemas), new Demand(true, false, false));
    }

    /** The tests, once the fragments have arrived, of whether too few of their first rows were asked for. */
    List<Retry.Shortfall> shortfalls() {
        return shortfalls;
    }

    private boolean isSent(RelNode node) {
        return whole(node) != null || (node instanceof AggregationNode grouping && inExactParts(grouping) != null);
    }

    /** A π over a γ that a source can run, in place of one that it cannot; or null. */
    private @Nullable RelNode inExactParts(AggregationNode grouping) {
        Database database = placement.databaseOf(grouping.input());
        return database != null
                        && PartialAggregates.of(grouping, database, locals) instanceof ProjectionNode finish
                        && whole(finish.input()) != null
                ? finish
                : null;
    }

    List<Fragment> fragments() {
        return fragments;
    }

    /** A fragment as it stood in the plan. */
    RelNode original(Fragment fragment) {
        return Objects.requireNonNull(originals.get(fragment));
    }

    private RelNode cut(RelNode node, Demand demand) {
        // To send a product would multiply the rows, and a sort alone saves none.
        boolean worthSending = node.kind() != Kind.PRODUCT && node.kind() != Kind.SORT;
        Whole whole = worthSending && (node.isPure() || !demand.repeated()) ? whole(node) : null;
        if (whole != null) {
            RelNode rows = fetch(node, whole.database(), demand);
            arrivals.put(node, rows);
            return rows;
        }
        if (node instanceof RelationNode scan && tables.of(scan) instanceof FileTable file) {
            return locals.read(scan, file);
        }
        if (node instanceof RelationNode scan && tables.of(scan) instanceof ScannedTable table) {
            return scan(scan, table, demand);
        }
        RelNode remainder = scans.remainder(node);
        if (remainder != node) {
            return remainder instanceof RelationNode ? cut(remainder, demand) : keep(remainder, demand);
        }
        if (node instanceof RelationNode scan) {
            if (scan.options().sample() != null
                    && ((demand.repeated() && scan.isVolatile())
                            || !scan.freeColumns().isEmpty()
                            || placement.databaseOf(scan) == null)) {
                throw new UnsupportedSqlException(
                        "this TABLESAMPLE cannot be run, since its source cannot draw it once and on its own",
                        scan.location());
            }
            // The writer says what stands in the way.
            return fetch(scan, ((RemoteTable) tables.of(scan)).database(), demand);
        }
        RelNode finish = node instanceof AggregationNode grouping ? inExactParts(grouping) : null;
        if (finish != null) {
            return keep(finish, demand);
        }
        if (node instanceof LimitNode limit
                && !placement.isKeptLocal(limit)
                && limit.input() instanceof SortNode sort
                && sort.input() instanceof ProjectionNode computed
                && canWait(computed, sort)) {
            return keep(computed.withInput(limit.withInput(sort.withInput(computed.input()))), demand);
        }
        boolean limits = node.kind() == Kind.LIMIT || node.kind() == Kind.LIMIT_WITH_TIES;
        FirstRows.Guess guess = limits && !demand.repeated() ? firstRows.of((UnaryNode) node) : null;
        if (guess != null) {
            return guessing(guess, demand);
        }
        RelNode arranged = arranged(node);
        boolean reordered = arranged != node && !(node instanceof SelectionNode);
        return keep(reordered && demand.whole() ? ProjectionNode.keeping(node.heading(), arranged) : arranged, demand);
    }

    /** A filter or a region of joins, with what one source can do of it beneath the rest. Its columns may move. */
    private RelNode arranged(RelNode node) {
        return node instanceof SelectionNode selection ? split(selection) : regrouping.apply(node);
    }

    private RelNode guessing(FirstRows.Guess guess, Demand demand) {
        UnaryNode local = (UnaryNode) keep(guess.limit(), demand);
        if (guess.mayLoseRows()) {
            RelNode fetched = Objects.requireNonNull(arrivals.get(guess.fragment()));
            shortfalls.add(new Retry.Shortfall(
                    countSql(local.input(), guess.wanted()),
                    guess.wanted(),
                    countSql(fetched, guess.asked()),
                    guess.asked()));
        }
        return local;
    }

    /** The statement that counts a relation's rows, up to so many. */
    private String countSql(RelNode relation, long most) {
        RelNode rows = relation instanceof SortNode sort ? sort.input() : relation;
        RelNode first = new LimitNode(LiteralOperand.of(0), LiteralOperand.of(most), rows, rows.location());
        return LocalSql.of(RowCounts.of(first, schemas.columns()), decimals);
    }

    /** Whether a projection that cannot be sent can be left until after a sort and its limit, which can. */
    private boolean canWait(ProjectionNode projection, SortNode sort) {
        return placement.databaseOf(projection.input()) != null
                && projection.expressions().stream().noneMatch(Operand::isVolatile)
                && sort.expressions().stream()
                        .map(FreeColumns::of)
                        .allMatch(Set.copyOf(projection.input().heading())::containsAll);
    }

    /** Leaves an operator to DuckDB, and cuts what is beneath it. */
    private RelNode keep(RelNode node, Demand demand) {
        node.expressions().forEach(expression -> FreeColumns.forEach(expression, read::add));
        if (node instanceof LateralJoinNode lateral) {
            read.addAll(lateral.right().freeColumns());
        }
        RelNode cut = Parts.mapInputs(node, input -> cut(input, demandOn(input, node, demand)));
        return Subqueries.rewrite(cut, subquery -> cut(subquery, new Demand(true, true, false)));
    }

    private Demand demandOn(RelNode input, RelNode node, Demand above) {
        if (node instanceof LeafNode) {
            return new Demand(true, above.repeated() || node instanceof RelationFunctionCall, false);
        }
        boolean whole = RelOperator.on(node, input, POSITIONAL)
                || RelOperator.on(node, input, READS_WHOLE_ROWS)
                || (above.whole() && RelOperator.on(node, input, KEEPS_COLUMNS));
        boolean ignoresDuplicates = RelOperator.on(node, input, IGNORES_DUPLICATES)
                || (above.asSet() && RelOperator.on(node, input, ROW_WISE))
                || (node instanceof AggregationNode && Lists.all(node.expressions(), SqlPushdownPlanner::takesASet));
        return new Demand(
                whole,
                above.repeated() || RelOperator.on(node, input, REPEATS),
                ignoresDuplicates
                        && !Lists.any(node.expressions(), Operand::isVolatile)
                        && !(RelOperator.on(node, input, KEEPS_ORDER) && properties.mayBeSorted(input)));
    }

    /** Whether an item of a γ is the same however often, and in whatever order, a row occurs. */
    private static boolean takesASet(Operand item) {
        return !(item instanceof AggregateCall call)
                || ((call.isDistinct() || Rollup.isExtreme(call)) && call.has(FunctionProperty.IGNORES_ORDER));
    }

    /** Puts beneath a selection those of its conjuncts that the input's database can test. */
    private RelNode split(SelectionNode selection) {
        RelNode input = selection.input();
        Database database = placement.databaseOf(input);
        if (database == null) {
            return selection;
        }
        Set<Column> heading = Set.copyOf(input.heading());
        List<Predicate> sent = new ArrayList<>();
        List<Predicate> kept = new ArrayList<>();
        for (Predicate conjunct : Predicates.conjuncts(selection.predicate())) {
            // One that may fail must not pass one that guards it.
            boolean sends = (conjunct.isPure() || kept.isEmpty())
                    && heading.containsAll(FreeColumns.of(conjunct))
                    && placement.evaluates(database, conjunct);
            (sends ? sent : kept).add(conjunct);
        }
        if (sent.isEmpty() || kept.isEmpty()) {
            return selection;
        }
        return new SelectionNode(
                Predicates.and(kept),
                new SelectionNode(Predicates.and(sent), input, selection.location()),
                selection.location());
    }

    private List<Column> needed(RelNode node, Demand demand) {
        return node.heading().stream()
                .filter(column -> demand.whole() || read.contains(column))
                .toList();
    }

    private RelNode scan(RelationNode scan, ScannedTable table, Demand demand) {
        List<Column> needed = needed(scan, demand);
        Fragment fragment = scans.fragment(scan, table, needed);
        fragments.add(fragment);
        originals.put(fragment, fragment.relation());
        RelNode rows = locals.read(fragment.table(), fragment.columns());
        return needed.isEmpty() ? ProjectionNode.keeping(needed, rows) : rows;
    }

    private RelNode fetch(RelNode node, Database database, Demand demand) {
        List<Column> needed = needed(node, demand);
        RelNode sent = needed.isEmpty() ? withAColumn(node) : node;
        List<Column> fetched = needed.isEmpty() ? sent.heading() : needed;
        boolean distinct = demand.asSet()
                && placement.mayExamine(fetched)
                && fetched.stream().noneMatch(column -> column.type().hasDistinguishableEquals())
                && !properties.isKey(sent, Set.copyOf(fetched));
        // A table has no order, so rows that may have one are numbered as they arrive.
        Column number =
                !distinct && properties.mayBeSorted(node) ? locals.newColumn(Name.of("position"), Type.BIGINT) : null;
        List<Column> stored = number == null ? fetched : Lists.concat(fetched, List.of(number));
        LocalTable table = locals.create(
                database.name() + "_" + firstTable(node),
                Lists.map(stored, column -> new TableColumn(column.name(), storedType(column.type()), true)));
        Fragment fragment = new Fragment(database, tables.physical(sent), fetched, distinct, table);
        fragments.add(fragment);
        originals.put(fragment, sent);

        RelNode rows = locals.read(table, stored);
        if (number != null) {
            rows = new SortNode(
                    List.of(new SortKey(new AttributeOperand(number, node.location()), SortOrder.of(false, false))),
                    rows,
                    node.location());
        }
        return stored.equals(needed) ? rows : ProjectionNode.keeping(needed, rows);
    }

    /** A computed decimal that would need more digits is typed as one of 38. */
    Type storedType(Type type) {
        return decimals.neverOverflows() && type.kind() == TypeKind.DECIMAL && type.precision() == 38
                ? Type.NUMBER
                : type;
    }

    RelNode withAColumnIfNone(RelNode node) {
        return node.heading().isEmpty() ? withAColumn(node) : node;
    }

    /** The same rows under a constant, since SQL cannot select nothing. */
    private RelNode withAColumn(RelNode node) {
        return new ProjectionNode(
                List.of(LiteralOperand.of(1)),
                List.of(locals.newColumn(Name.of("one"), Type.INTEGER)),
                node,
                node.location());
    }

    private static String firstTable(RelNode node) {
        List<RelNode> parts = Parts.all(node);
        if (parts.isEmpty()) {
            return node instanceof RelationNode scan
                    ? scan.table().name().name().text()
                    : "values";
        }
        return firstTable(parts.get(0));
    }
}
