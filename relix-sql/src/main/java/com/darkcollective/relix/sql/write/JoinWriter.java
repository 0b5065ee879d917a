package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.From;
import com.darkcollective.relix.sql.text.Source;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the joins that SQL has. An input is merged into the FROM when it is only tables and a filter. */
final class JoinWriter {
    /** Past this size an input's computed columns stay in it, which keeps a long chain of joins linear. */
    private static final int LARGEST_MERGED = 2_000;

    private final QueryWriter writer;
    private final Bindings bindings;

    JoinWriter(QueryWriter writer) {
        this.writer = writer;
        this.bindings = writer.bindings;
    }

    Block join(JoinNode join) {
        if (join instanceof LateralJoinNode lateral) {
            return lateral(lateral);
        }
        Predicate written = join instanceof ConditionalJoinNode conditional ? conditional.condition() : null;
        if (written != null
                && !writer.dialect.can(Capability.ANY_SUBQUERY_IN_JOIN)
                && Predicates.conjuncts(written).stream()
                        .anyMatch(part -> part.contains(Kind.SCALAR_SUBQUERY) && Terms.hasCorrelatedSubquery(part))) {
            throw writer.dialect.unsupported(
                    "this outer join", "it takes no correlated scalar subquery in an ON", join);
        }
        if (written != null
                && (join.padsLeft() || join.padsRight())
                && !writer.dialect.can(Capability.ANY_OUTER_JOIN)) {
            checkOuterJoin(join, written);
        }
        boolean full = join.kind() == Kind.FULL_OUTER_JOIN;
        Block left = input(join.left(), join, join.padsLeft(), full);
        Block right = input(join.right(), join, join.padsRight(), full);
        List<Predicate> risky = List.of();
        if (written != null && writer.needsGuards()) {
            fenceInlined(written, join);
            if (written.mayFail()) {
                JoinSides sides = JoinSides.of(join, join.freeColumns());
                left = guarded(left, join.left(), written, column -> sides.of(column) == JoinSides.Side.LEFT);
                right = guarded(right, join.right(), written, column -> sides.of(column) == JoinSides.Side.RIGHT);
                Map<Boolean, List<Predicate>> byRisk = Predicates.conjuncts(written).stream()
                        .collect(Collectors.partitioningBy(part -> !Terms.isJoinKey(part, sides)
                                && (!part.containsAny(KindSet.SUBQUERIES)
                                        || writer.dialect.can(Capability.LAZY_SUBQUERIES))
                                && writer.survey
                                        .failures()
                                        .onSomeRow(part, column -> sides.of(column) != JoinSides.Side.NEITHER)));
                List<Predicate> safe = byRisk.getOrDefault(false, List.of());
                risky = byRisk.getOrDefault(true, List.of());
                written = safe.isEmpty() ? null : Predicates.and(safe);
            }
        }
        Fragment condition = written == null ? null : writer.expressions.condition(written);

        // The filter of a padded input decides matches. That of any other decides rows.
        Fragment padded = join.padsLeft() ? left.where : join.padsRight() ? right.where : null;
        if (padded != null) {
            condition = condition == null || condition.has(Fragment.Trait.MAY_FAIL)
                    ? (condition == null ? padded : Fragment.and(padded, condition))
                    : Fragment.and(condition, padded);
        }
        if (!risky.isEmpty()) {
            List<Fragment> tests = Lists.map(risky, writer.expressions::condition);
            if (condition != null && FilterWriter.canRepeat(condition)) {
                tests.add(0, condition);
            }
            condition = Fragment.and(condition, FilterWriter.inTurn(tests));
        }
        Block joined = new Block(
                new From.Join(from(left), keywords(join.kind()), from(right), condition, List.of(), isListed(join)));
        joined.where = join.padsLeft() ? null : left.where;
        if (!join.padsRight() && right.where != null) {
            joined.where = Fragment.and(joined.where, right.where);
        }
        joined.computes = left.computes || right.computes;
        joined.order = Lists.concat(left.order, right.order);
        return joined;
    }

    /** The engine would compute a column that may fail where the condition reads it, before the filters beneath. */
    private void fenceInlined(Predicate condition, JoinNode join) {
        FreeColumns.forEach(condition, column -> {
            Fragment value = bindings.of(column);
            Source source = value.source();
            if (source != null && value.has(Fragment.Trait.MAY_FAIL) && source.discards() && writer.canFence(join)) {
                writer.fences.fence(source);
            }
        });
    }

    /** An input, fenced if the condition may fail on a row that it leaves out. */
    private Block guarded(Block input, RelNode node, Predicate condition, java.util.function.Predicate<Column> own) {
        return (input.costlyWhere || from(input).discards())
                        && writer.survey.failures().onSomeRow(condition, own)
                        && writer.canFence(node)
                ? writer.fences.around(input, node.heading())
                : input;
    }

    private void checkOuterJoin(JoinNode join, Predicate condition) {
        if (bindings.level > 0 && !Collections.disjoint(FreeColumns.of(condition), join.freeColumns())) {
            throw writer.dialect.unsupported(
                    "this outer join",
                    "its ON cannot read a column of an enclosing query in a join that is volatile",
                    join);
        }
    }

    /** Only an outer join or a lateral hands on an order: that of the input whose rows it keeps. */
    private Block input(RelNode node, JoinNode join, boolean padded, boolean full) {
        UsingChain chain = full && writer.dialect.can(Capability.JOIN_USING) ? UsingChain.of(node) : null;
        if (chain != null) {
            return bindings.wrapUnordered(chain(chain), node.heading());
        }
        Block block = writer.block(node);
        boolean ordered = !padded && (join.padsLeft() || join.padsRight() || join instanceof LateralJoinNode);
        if (!ordered) {
            block.unordered();
        }
        Fragment where = block.where;
        // Spark would copy the filter across an equality, to rows on which it may fail.
        if (where != null
                && where.has(Fragment.Trait.MAY_FAIL)
                && writer.dialect.fence() == null
                && writer.canFence(node)) {
            return writer.fences.around(block, node.heading());
        }
        // PostgreSQL would put these constants where they are read, and fail on them when it plans.
        if (block.from == null
                && block.computes
                && writer.needsGuards()
                && writer.dialect.can(Capability.LAZY_OPERANDS)) {
            return writer.fences.around(block, node.heading());
        }
        boolean filterMustStay = where != null
                && (full
                        || where.has(Fragment.Trait.VOLATILE)
                        || where.has(Fragment.Trait.MAY_FAIL)
                        || (padded && (where.has(Fragment.Trait.SUBQUERY) || bindings.level > 0)));
        boolean merges = block.from != null
                && !block.isPast(Block.Stage.ROWS)
                && !filterMustStay
                && Lists.all(block.order, key -> key.value().canBeRepeated())
                && (!block.computes || (computesLater(node, join) && (!padded || isNullWhenPadded(node))));
        if (merges) {
            return block;
        }
        return ordered ? bindings.wrap(block, node.heading()) : bindings.wrapUnordered(block, node.heading());
    }

    private Block chain(UsingChain chain) {
        UsingChain.Link last = chain.links().get(chain.links().size() - 1);
        List<Fragment> names =
                Lists.map(last.merged(), column -> Fragment.atom(writer.dialect.identifier(column.name())));
        From from = withKeysFirst(chain.first(), chain.links().get(0).left());
        for (UsingChain.Link link : chain.links()) {
            from = new From.Join(
                    from, "FULL JOIN", withKeysFirst(link.join().right(), link.right()), null, names, false);
        }
        bindings.bind(last.merged(), names);
        return new Block(from);
    }

    /** A relation as one item of a FROM, in which these columns have their own names. */
    private From withKeysFirst(RelNode node, List<Column> keys) {
        Block block = writer.block(node);
        if (node instanceof RelationNode && block.bareSource() != null) {
            return from(block);
        }
        return from(bindings.wrapUnordered(
                block,
                Stream.concat(keys.stream(), node.heading().stream()).distinct().toList()));
    }

    /** PostgreSQL computes a derived table's columns only for the rows that join. Those that may fail wait so here too. */
    private boolean computesLater(RelNode input, JoinNode join) {
        if (!writer.needsGuards()
                || !input.mayFail()
                || input.size() > LARGEST_MERGED
                || join instanceof LateralJoinNode) {
            return false;
        }
        Set<Column> read = new HashSet<>();
        join.expressions().forEach(condition -> FreeColumns.forEach(condition, read::add));
        boolean mayFail = false;
        for (Column column : input.heading()) {
            Fragment value = bindings.of(column);
            if (!bindings.isPlain(value)
                    && (read.contains(column)
                            || value.has(Fragment.Trait.VOLATILE)
                            || value.has(Fragment.Trait.SUBQUERY))) {
                return false;
            }
            mayFail |= value.has(Fragment.Trait.MAY_FAIL);
        }
        return mayFail;
    }

    /** Whether each column, if it were computed above the join, would be NULL for a row of padding. */
    private static boolean isNullWhenPadded(RelNode input) {
        return switch (input.kind()) {
            case RELATION, WITH_REFERENCE -> true;
            case SELECTION -> isNullWhenPadded(((UnaryNode) input).input());
            case PROJECTION, RENAME ->
                input.freeColumns().isEmpty()
                        && Lists.all(input.expressions(), JoinWriter::isStrict)
                        && isNullWhenPadded(((UnaryNode) input).input());
            default -> false;
        };
    }

    private static boolean isStrict(Operand value) {
        return switch (value.kind()) {
            case ATTRIBUTE -> true;
            case ARITHMETIC, NEGATION, CAST -> Lists.any(value.operands(), JoinWriter::isStrict);
            default -> false;
        };
    }

    private Block lateral(LateralJoinNode lateral) {
        if (!writer.dialect.can(Capability.LATERAL)) {
            throw writer.dialect.unsupported(
                    "this LATERAL",
                    "it has no lateral joins, and this one is more than a filter and a projection",
                    lateral);
        }
        Block listed = writer.functions.inSelectList(lateral);
        if (listed != null) {
            return listed;
        }
        Block left = input(lateral.left(), lateral, false, false);
        if (writer.needsGuards()
                && lateral.right().mayFail()
                && (left.costlyWhere || from(left).discards())
                && writer.canFence(lateral.left())) {
            left = writer.fences.around(left, lateral.left().heading());
        }
        Block right = right(lateral.right());
        Block joined = new Block(
                lateral.isOuter()
                        ? new From.Join(from(left), "LEFT JOIN LATERAL", from(right), Fragment.atom("TRUE"))
                        : new From.Join(from(left), "CROSS JOIN LATERAL", from(right), null));
        joined.where = left.where;
        joined.order = Lists.concat(left.order, right.order);
        return joined;
    }

    /** The right input of a lateral. A function needs no SELECT around it. */
    private Block right(RelNode node) {
        List<Column> heading = node.heading();
        Name alias = heading.isEmpty() ? null : heading.get(0).qualifier();
        if (writer.functions.losesOrder(node)) {
            Bindings.Export export = bindings.nested(() -> bindings.export(writer.block(node), heading, false));
            return bindings.read(
                    Source.derived(
                            export.query(), alias == null ? Bindings.DERIVED : alias, export.names(), bindings.level),
                    heading,
                    export);
        }
        return node instanceof FunctionScanNode
                ? writer.block(node)
                : bindings.over(writer.subquery(node), heading, alias);
    }

    private static From from(Block block) {
        return Objects.requireNonNull(block.from);
    }

    /** An engine that searches only so many JOINs at a time searches a list whole. What the query said of that stands. */
    private boolean isListed(JoinNode join) {
        return !join.padsLeft()
                && !join.padsRight()
                && writer.survey.isListed(join, writer.dialect.joinCollapseLimit());
    }

    private String keywords(Kind kind) {
        return switch (kind) {
            case PRODUCT -> writer.dialect.crossJoin();
            case LEFT_OUTER_JOIN -> "LEFT JOIN";
            case RIGHT_OUTER_JOIN -> "RIGHT JOIN";
            case FULL_OUTER_JOIN -> "FULL JOIN";
            default -> "JOIN";
        };
    }
}
