package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.lower.Lowering;
import com.darkcollective.relix.sql.lower.PlanSurvey;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a plan bottom-up. Each operator joins its input's SELECT if SQL would evaluate it in the right order there. */
public final class QueryWriter {
    final Dialect dialect;
    final Bindings bindings = new Bindings();
    final ExpressionWriter expressions;
    final Lowering lowering;
    private final PlanSurvey survey;
    private final WithWriter withs;
    private final JoinWriter joins;
    private final GroupingWriter groupings;

    private QueryWriter(PlanSurvey survey, Dialect dialect) {
        this.dialect = dialect;
        this.survey = survey;
        this.expressions = new ExpressionWriter(this);
        this.lowering = new Lowering(dialect, survey, bindings::readsOuterRow);
        this.withs = new WithWriter(this, survey);
        this.joins = new JoinWriter(this);
        this.groupings = new GroupingWriter(this);
    }

    public static Query statement(RelNode plan, PlanSurvey survey, Dialect dialect) {
        List<Column> heading = plan.heading();
        if (heading.isEmpty()) {
            throw dialect.unsupported("a result with no columns", "a SELECT needs at least one", plan);
        }
        QueryWriter writer = new QueryWriter(survey, dialect);
        return writer.withs.around(() -> writer.block(plan).select(writer.bindings.of(heading)));
    }

    Block block(RelNode original) {
        RelNode node = lowering.lower(original);
        return switch (node.kind()) {
            case RELATION -> scan((RelationNode) node);
            case VALUES -> values((ValuesNode) node);
            case SELECTION -> filter((SelectionNode) node);
            case PROJECTION, RENAME -> project((ComputingNode) node);
            case SORT -> sort((SortNode) node);
            case LIMIT -> limit(((LimitNode) node).input(), dialect.limit((LimitNode) node, expressions::write));
            case BARRIER -> fenced(block(((BarrierNode) node).input()), node);
            case AGGREGATION -> groupings.aggregate((AggregationNode) node);
            case WINDOW -> groupings.window((WindowNode) node);
            case DISTINCT -> groupings.underSet(true, () -> groupings.distinct((DistinctNode) node));
            case WITH -> withs.with((WithNode) node);
            case RECURSION -> withs.recursion((RecursionNode) node);
            case WITH_REFERENCE -> withs.reference((WithReferenceNode) node);
            default ->
                node instanceof JoinNode join
                        ? joins.join(join)
                        : groupings.underSet(true, () -> setOperation((SetOperationNode) node));
        };
    }

    /** A relation as a query whose order does not matter. */
    Query query(RelNode node) {
        return block(node).unordered().select(bindings.of(node.heading()));
    }

    /** A relation that may read the columns of the present FROM. */
    Query subquery(RelNode node) {
        bindings.level++;
        Query query = groupings.underSet(false, () -> query(node));
        bindings.level--;
        return query;
    }

    private Block scan(RelationNode scan) {
        RelationName table = survey.nameOf(scan);
        Name alias = Objects.requireNonNullElse(scan.alias(), table.name());
        return bindings.read(
                Source.table(table, alias, Lists.map(scan.declaredColumns(), Column::name), bindings.level),
                scan.declaredColumns());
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
        if (!node.expressions().stream().allMatch(LiteralOperand.class::isInstance)) {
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
                Source.derived(query, alias == null ? Name.of("t") : alias, numbered, bindings.level), columns);
    }

    /** An engine moves a filter into joins and derived tables, where one that may fail would meet new rows. A fence stops that. */
    private Block filter(SelectionNode node) {
        Block block = block(node.input());
        List<Predicate> conjuncts = Predicates.conjuncts(node.predicate());
        int risky = IntStream.range(0, conjuncts.size())
                .filter(i -> Terms.failsOnSomeValue(conjuncts.get(i)))
                .findFirst()
                .orElse(-1);
        boolean overATable = block.stage == Block.Stage.ROWS
                && (block.from == null
                        || (block.from instanceof Source source
                                && source.query() == null
                                && node.input().isPure()
                                && !node.input().contains(Kind.WITH_REFERENCE)));
        if (risky < 0 || overATable) {
            return filter(block, node.predicate(), node);
        }
        if (dialect.fence() == null) {
            return filter(
                    block,
                    Predicates.and(Lists.map(
                            conjuncts,
                            part -> Terms.failsOnSomeValue(part)
                                            && node.freeColumns().isEmpty()
                                    ? dialect.pinned(part)
                                    : part)),
                    node);
        }
        if (risky > 0) {
            block = filter(block, Predicates.and(conjuncts.subList(0, risky)), node);
        }
        return filter(fenced(block, node), Predicates.and(conjuncts.subList(risky, conjuncts.size())), node);
    }

    private Block filter(Block input, Predicate predicate, RelNode node) {
        boolean fits = !input.isPast(Block.Stage.GROUPED)
                && !(input.stage == Block.Stage.GROUPED && correlates(predicate))
                && canFilter(input, predicate);
        Block block = fits ? input : bindings.wrap(input, node.heading());
        Fragment condition = expressions.condition(predicate);
        if (block.stage == Block.Stage.GROUPED) {
            block.having = Fragment.and(block.having, condition);
        } else {
            block.where = Fragment.and(block.where, condition);
        }
        return block;
    }

    /** Makes a block a derived table that no filter from outside can enter, if the dialect has a way to. */
    private Block fenced(Block block, RelNode node) {
        if (block.limit == null) {
            block.limit = dialect.fence();
        }
        return bindings.wrap(block, node.heading());
    }

    /** Only what a subquery itself reads must be a plain column, not the rest of the expression around it. */
    private boolean canFilter(Block block, Predicate predicate) {
        return !block.computes || bindings.canFold(block, SubqueryWriter.apartFromSubqueries(List.of(predicate)), true);
    }

    private boolean correlates(Operand expression) {
        return expressions.subqueries.movesIntoASubquery(expression) || Terms.hasCorrelatedSubquery(expression);
    }

    private Block project(ComputingNode node) {
        Block block = block(node.input());
        if (!canProject(block, node)) {
            block = bindings.wrap(block, node.input().heading());
        }
        List<Fragment> values = Lists.map(node.expressions(), expressions::write);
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
        boolean sortsByADraw = block.order.stream().anyMatch(key -> key.value().has(Fragment.Trait.VOLATILE));
        return (!sortsByADraw || items.stream().allMatch(AttributeOperand.class::isInstance))
                && bindings.canFold(block, SubqueryWriter.apartFromSubqueries(items), false);
    }

    private Block sort(SortNode node) {
        Block block = block(node.input()).unordered();
        List<Operand> computed = node.keys().stream()
                .filter(key -> !(key.value() instanceof AttributeOperand)
                        || dialect.needsCollation(key.value().type()))
                .map(SortKey::value)
                .toList();
        boolean grouped = block.stage != Block.Stage.ROWS && computed.stream().anyMatch(this::correlates);
        if (block.stage == Block.Stage.LIMITED
                || grouped
                || (block.distinct && !computed.isEmpty())
                || !bindings.canFold(block, computed, true)) {
            block = bindings.wrapUnordered(block, node.heading());
        }
        // A constant orders nothing, and SQL would read it as a position.
        block.order = node.keys().stream()
                .map(expressions::order)
                .filter(key -> !expressions.isConstant(key.value()))
                .toList();
        return block;
    }

    private Block limit(RelNode input, @Nullable Fragment limit) {
        Block block = block(input);
        if (limit == null) {
            return block;
        }
        if (block.stage == Block.Stage.LIMITED) {
            block = bindings.wrap(block, input.heading());
        }
        block.limit = limit;
        block.stage = Block.Stage.LIMITED;
        return block;
    }

    private Block setOperation(SetOperationNode node) {
        String operator = switch (node.kind()) {
            case UNION -> "UNION";
            case UNION_ALL -> "UNION ALL";
            case INTERSECTION -> "INTERSECT";
            case INTERSECTION_ALL -> "INTERSECT ALL";
            case DIFFERENCE -> "EXCEPT";
            default -> "EXCEPT ALL";
        };
        Query left = query(node.left());
        List<Query> branches = left instanceof Query.Compound compound
                        && compound.operator().equals(operator)
                        && compound.limit() == null
                ? compound.branches()
                : new ArrayList<>(List.of(branch(left, node.left())));
        branches.add(branch(query(node.right()), node.right()));
        return bindings.over(
                new Query.Compound(operator, branches, List.of(), List.of(), null), node.declaredColumns(), null);
    }

    /** Engines differ on parentheses and precedence among set operators, so only a plain SELECT is a branch. */
    Query branch(Query query, RelNode node) {
        if (query instanceof Query.Select select && select.limit() == null) {
            return query;
        }
        List<Column> heading = node.heading();
        Source source = (Source) Objects.requireNonNull(bindings.over(query, heading, null).from);
        return new Query.Select(false, source.columns(), source, null, null, null, List.of(), null);
    }
}
