package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.LockNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.lower.BarrierParameters;
import com.darkcollective.relix.sql.lower.Correlations;
import com.darkcollective.relix.sql.lower.Guards;
import com.darkcollective.relix.sql.lower.Lowering;
import com.darkcollective.relix.sql.lower.PlanSurvey;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Writes a plan bottom-up. Each operator joins its input's SELECT if SQL would evaluate it in the right order there. */
public final class QueryWriter {
    final Dialect dialect;
    final Bindings bindings;
    final ExpressionWriter expressions;
    final Lowering lowering;
    final Guards guards;
    final Fences fences;
    final PlanSurvey survey;
    private final Correlations correlations;
    private final FilterWriter filters;
    final WithWriter withs;
    private final JoinWriter joins;
    final SetFunctionWriter functions;
    private final LockWriter locks;
    final GroupingWriter groupings;
    private final DistinctWriter distincts;
    private final OrderWriter orders;
    final SetOperationWriter sets;
    private boolean underJoin;

    private QueryWriter(PlanSurvey survey, Dialect dialect) {
        this.dialect = dialect;
        this.survey = survey;
        this.bindings = new Bindings(survey);
        this.expressions = new ExpressionWriter(this);
        this.lowering = new Lowering(dialect, survey, bindings::readsOuterRow, () -> bindings.level > 0);
        this.guards = new Guards(dialect, survey, lowering, bindings::readsOuterRow);
        this.correlations = new Correlations(dialect, lowering, guards);
        this.fences = new Fences(dialect, bindings);
        this.filters = new FilterWriter(this);
        this.withs = new WithWriter(this, survey);
        this.joins = new JoinWriter(this);
        this.functions = new SetFunctionWriter(this);
        this.locks = new LockWriter(this);
        this.groupings = new GroupingWriter(this);
        this.distincts = new DistinctWriter(this);
        this.orders = new OrderWriter(this);
        this.sets = new SetOperationWriter(this);
    }

    public static Query statement(RelNode plan, PlanSurvey survey, Dialect dialect) {
        List<Column> heading = plan.heading();
        if (heading.isEmpty() && !dialect.can(Capability.EMPTY_SELECT_LIST)) {
            throw dialect.unsupported("a result with no columns", "a SELECT needs at least one", plan);
        }
        QueryWriter writer = new QueryWriter(survey, dialect);
        RelNode checked = writer.guards.unnests() ? BarrierParameters.convertedFirst(plan, writer.lowering) : plan;
        Query query = writer.withs.around(() -> {
            Block block = writer.block(checked);
            return heading.isEmpty()
                    ? (block.distinct || block.global || !block.distinctOn.isEmpty()
                                    ? writer.bindings.wrapUnordered(block, heading)
                                    : block)
                            .selectNothing()
                    : block.select(
                            Lists.map(heading, column -> dialect.shown(writer.bindings.of(column), column.type())));
        });
        writer.locks.requireAllTaken();
        return query;
    }

    Block block(RelNode original) {
        RelNode node = guards.restate(correlations.restate(lowering.lower(original), original));
        boolean joins = guards.unnests()
                && (node instanceof JoinNode
                        || Lists.any(node.expressions(), part -> part.containsAny(KindSet.SUBQUERIES)));
        Block block = joins ? underJoin(true, () -> operator(node)) : operator(node);
        return dialect.recomputesVolatile() && computesVolatile(node) && canFence(node)
                ? fences.around(block, node.heading())
                : block;
    }

    private static boolean computesVolatile(RelNode node) {
        return (node.kind() == Kind.PROJECTION || node.kind() == Kind.SELECTION || node.kind() == Kind.VALUES)
                && Lists.any(node.expressions(), Operand::isVolatile);
    }

    /** Writes something whose rows go on to a join, or do not. */
    <T> T underJoin(boolean joined, Supplier<T> work) {
        boolean before = underJoin;
        underJoin = joined;
        T written = work.get();
        underJoin = before;
        return written;
    }

    boolean isUnderJoin() {
        return underJoin;
    }

    private Block operator(RelNode node) {
        return switch (RelOperator.of(node)) {
            case RELATION -> scan((RelationNode) node);
            case VALUES -> values((ValuesNode) node);
            case FUNCTION_SCAN -> functions.scan((FunctionScanNode) node);
            case PROJECT_SET -> functions.projectSet((ProjectSetNode) node);
            case SELECTION -> filters.filter((SelectionNode) node);
            case PROJECTION, RENAME -> project((ComputingNode) node);
            case SORT -> orders.sort((SortNode) node);
            case LIMIT -> orders.limit((LimitNode) node);
            case LIMIT_WITH_TIES -> orders.withTies((LimitWithTiesNode) node);
            case DISTINCT_ON -> distincts.distinctOn((DistinctOnNode) node);
            case LOCK -> locks.lock((LockNode) node);
            case BARRIER -> fences.barrier((BarrierNode) node, inside((BarrierNode) node));
            case AGGREGATION -> groupings.aggregate((AggregationNode) node);
            case WINDOW -> groupings.window((WindowNode) node);
            case DISTINCT -> distincts.distinct((DistinctNode) node);
            case WITH -> withs.with((WithNode) node);
            case RECURSION -> withs.recursion((RecursionNode) node);
            case WITH_REFERENCE -> withs.reference((WithReferenceNode) node);
            case PRODUCT, THETA_JOIN, LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN, LATERAL_JOIN ->
                joins.join((JoinNode) node);
            case UNION -> sets.write("UNION", (SetOperationNode) node);
            case UNION_ALL -> sets.write("UNION ALL", (SetOperationNode) node);
            case INTERSECTION -> sets.write("INTERSECT", (SetOperationNode) node);
            case INTERSECTION_ALL -> sets.write("INTERSECT ALL", (SetOperationNode) node);
            case DIFFERENCE -> sets.write("EXCEPT", (SetOperationNode) node);
            case DIFFERENCE_ALL -> sets.write("EXCEPT ALL", (SetOperationNode) node);
            case VIEW,
                    RELATION_FUNCTION_CALL,
                    SAMPLE,
                    SEMI_JOIN,
                    ANTI_JOIN,
                    NATURAL_JOIN,
                    COMPOSITION,
                    DIVISION,
                    OUTER_UNION,
                    SYMMETRIC_DIFFERENCE ->
                throw new IllegalStateException("SQL has no " + node.kind() + ", and it was not lowered");
        };
    }

    /** A relation as a query whose order does not matter. */
    Query query(RelNode node) {
        return block(node).unordered().select(expressions.examined(node.heading()));
    }

    /** A relation that may read the columns of the present FROM. */
    Query subquery(RelNode node) {
        return bindings.nested(() -> query(node));
    }

    private Block scan(RelationNode scan) {
        RelationName table = survey.nameOf(scan);
        Column system = scan.systemColumn();
        if (system != null) {
            dialect.require(Capability.SYSTEM_CATALOGS, "the system column " + system.name(), scan);
        }
        if (SystemCatalogs.isBuiltIn(scan.table())) {
            dialect.require(Capability.SYSTEM_CATALOGS, "PostgreSQL's " + table, scan);
        }
        Name alias = Objects.requireNonNullElse(scan.alias(), table.name());
        Source source = Source.table(table, alias, Lists.map(scan.declaredColumns(), Column::name), bindings.level);
        ScanOptions options = scan.options();
        if (options.only() || options.sample() != null) {
            dialect.require(Capability.SCAN_OPTIONS, options.only() ? "ONLY" : "TABLESAMPLE", scan);
        }
        source.scanning(
                options.only(), options.sample() == null ? null : tableSample(options.sample()), locks.await(scan));
        return bindings.read(source, scan.declaredColumns());
    }

    private Fragment tableSample(ScanOptions.TableSample sample) {
        Name schema = sample.method().schema();
        return Fragment.atom(
                " TABLESAMPLE " + (schema == null ? "" : dialect.identifier(schema) + ".")
                        + dialect.identifier(sample.method().name()) + " (",
                Fragment.list(Lists.map(sample.arguments(), expressions::write)),
                sample.seed() == null
                        ? Fragment.atom(")")
                        : Fragment.atom(") REPEATABLE (", expressions.write(sample.seed()), ")"));
    }

    private Block values(ValuesNode node) {
        List<Column> columns = node.declaredColumns();
        if (node.rowCount() <= 1) {
            List<Operand> row = node.rowCount() == 1
                    ? node.row(0)
                    : Lists.map(columns, column -> new LiteralOperand(null, column.type(), node.location()));
            Block block = new Block(null);
            block.computes = true;
            block.where = node.rowCount() == 0 ? Fragment.atom("FALSE") : null;
            bindings.bind(columns, Lists.map(row, expressions::write));
            return block;
        }
        List<List<Fragment>> rows = IntStream.range(0, node.rowCount())
                .mapToObj(row ->
                        columns.isEmpty() ? List.of(Fragment.atom("1")) : Lists.map(node.row(row), expressions::write))
                .toList();
        if (!(dialect.namesValues() || dialect.can(Capability.NUMBERED_VALUES))
                || !node.expressions().stream().allMatch(LiteralOperand.class::isInstance)) {
            List<Query> selects = Lists.map(rows, row -> new Block(null).select(row));
            return bindings.over(new Query.Compound("UNION ALL", selects, List.of(), List.of(), null), columns, null);
        }
        Query query = new Query.Values(Lists.map(rows, row -> Fragment.atom("(", Fragment.list(row), ")")));
        Name alias = columns.isEmpty() ? null : columns.get(0).qualifier();
        if (dialect.namesValues()) {
            return bindings.over(query, columns, alias);
        }
        List<Name> numbered = IntStream.rangeClosed(1, rows.get(0).size())
                .mapToObj(i -> Name.of("column" + i))
                .toList();
        return bindings.read(
                Source.derived(query, alias == null ? Bindings.DERIVED : alias, numbered, bindings.level), columns);
    }

    Block inside(BarrierNode barrier) {
        return survey.inBarrier(() -> block(barrier.input()));
    }

    boolean needsGuards() {
        return survey.needsGuards();
    }

    /** A fence would keep a filter from the rows that are about to be locked. */
    boolean canFence(RelNode node) {
        return !locks.locksRows(node)
                && fences.holdAround(node)
                && (dialect.can(Capability.NESTED_RECURSIVE_READ) || !withs.mayReadWorkingTable(node));
    }

    boolean correlates(Operand expression) {
        return expressions.subqueries.movesIntoASubquery(expression) || Terms.hasCorrelatedSubquery(expression);
    }

    private Block project(ComputingNode projection) {
        WholeRows.Named named = WholeRows.named(projection, block(projection.input()), this);
        ComputingNode node = named.node();
        Block block = afterGroups(named.input(), named.heading(), node);
        if (dialect.can(Capability.LAZY_OPERANDS)
                && Lists.any(node.expressions(), this::failsOnConstantColumns)
                && canFence(node)) {
            block = fences.around(block, named.heading());
        } else if (!canProject(block, node)) {
            block = bindings.wrap(block, named.heading());
        }
        List<Fragment> values = Lists.map(node.expressions(), expressions::item);
        bindings.bind(node.declaredColumns(), values);
        block.computes = !values.stream().allMatch(bindings::isPlain);
        if (node instanceof RenameNode rename && rename.qualifier() != null) {
            block.alias = rename.qualifier();
            if (block.from instanceof Source source) {
                source.rename(rename.qualifier());
            }
        } else {
            block.alias = null;
        }
        return block;
    }

    /** The input of an operator, fenced if what may fail there would be computed before its groups are whole. */
    Block afterGroups(Block input, List<Column> heading, RelNode node) {
        boolean early = dialect.computesWhileGrouping()
                && input.stage != Block.Stage.ROWS
                && Lists.any(node.expressions(), Operand::mayFail);
        return early && canFence(node) ? fences.around(input, heading) : input;
    }

    /** PostgreSQL would compute such a part when it plans, though no row may reach it. */
    private boolean failsOnConstantColumns(Operand expression) {
        if (!expression.mayFail() || !expression.contains(Kind.ATTRIBUTE) || expression instanceof Subquery) {
            return false;
        }
        return isConstantOnceMerged(expression) || Lists.any(expression.operands(), this::failsOnConstantColumns);
    }

    private boolean isConstantOnceMerged(Operand value) {
        if (value instanceof AttributeOperand read) {
            return isConstantOnceMerged(bindings.of(read.column()));
        }
        return value instanceof LiteralOperand
                || (!(value instanceof Subquery)
                        && !value.operands().isEmpty()
                        && Lists.all(value.operands(), this::isConstantOnceMerged));
    }

    private boolean isConstantOnceMerged(Fragment column) {
        Source source = column.source();
        if (source == null) {
            return column.level() < 0 && expressions.isConstant(column);
        }
        int position = source.isFenced() || source.query() == null
                ? -1
                : source.columns().indexOf(column);
        return position >= 0
                && source.query() instanceof Query.Select select
                && isConstantOnceMerged(select.items().get(position));
    }

    private boolean canProject(Block block, ComputingNode node) {
        if (node.kind() == Kind.RENAME) {
            return true;
        }
        List<Operand> items = node.expressions();
        Set<Column> read = new HashSet<>();
        items.forEach(item -> FreeColumns.forEach(item, read::add));
        if (block.distinct
                && !(items.stream().allMatch(AttributeOperand.class::isInstance)
                        && read.equals(Set.copyOf(node.input().heading())))) {
            return false;
        }
        if (block.global
                && !items.isEmpty()
                && read.stream().noneMatch(column -> bindings.of(column).has(Fragment.Trait.AGGREGATE))) {
            return false;
        }
        // Engines compute the select list before they limit.
        if (block.stage == Block.Stage.LIMITED && !items.stream().allMatch(Operand::isPure)) {
            return false;
        }
        if (block.stage != Block.Stage.ROWS && items.stream().anyMatch(this::correlates)) {
            return false;
        }
        boolean sortsByVolatile =
                block.order.stream().anyMatch(key -> key.value().has(Fragment.Trait.VOLATILE));
        return (!sortsByVolatile || items.stream().allMatch(AttributeOperand.class::isInstance))
                && bindings.canFold(block, SubqueryWriter.apartFromSubqueries(items), false);
    }
}
