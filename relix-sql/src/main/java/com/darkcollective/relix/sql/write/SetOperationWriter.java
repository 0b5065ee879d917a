package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** Writes UNION, INTERSECT and EXCEPT. */
final class SetOperationWriter {
    private final QueryWriter writer;
    private final Dialect dialect;
    private final Bindings bindings;

    SetOperationWriter(QueryWriter writer) {
        this.writer = writer;
        this.dialect = writer.dialect;
        this.bindings = writer.bindings;
    }

    Block write(String operator, SetOperationNode node) {
        if (node.kind() != Kind.UNION && node.kind() != Kind.UNION_ALL) {
            dialect.require(Capability.INTERSECT_AND_EXCEPT, operator, node);
        }
        // A run of UNION ALL is written in one go: a derived table for each would look at all the branches so far.
        Deque<RelNode> later = new ArrayDeque<>(List.of(node.right()));
        RelNode first = node.left();
        while (node.kind() == Kind.UNION_ALL && first instanceof UnionAllNode earlier) {
            later.addFirst(earlier.right());
            first = earlier.left();
        }
        Query left = operand(first, node);
        List<Query> branches = left instanceof Query.Compound compound
                        && compound.operator().equals(operator)
                        && compound.limit() == null
                        && compound.order().isEmpty()
                ? compound.branches()
                : new ArrayList<>(List.of(branch(left, first)));
        later.forEach(input -> branches.add(branch(operand(input, node), input)));
        return bindings.over(
                new Query.Compound(operator, branches, List.of(), List.of(), null), node.declaredColumns(), null);
    }

    /** UNION ALL hands on the rows of each input as they come, so a sort there stays. */
    private Query operand(RelNode input, SetOperationNode operation) {
        Block block = writer.block(input);
        // DuckDB and Spark copy a filter of one input to the other, where it may fail.
        if (operation.kind() != Kind.UNION_ALL
                && operation.kind() != Kind.UNION
                && !dialect.can(Capability.LAZY_SUBQUERIES)
                && writer.needsGuards()
                && input.mayFail()
                && input.contains(Kind.SELECTION)
                && writer.canFence(input)) {
            block = writer.fences.around(block.unordered(), input.heading());
        }
        return (operation.kind() == Kind.UNION_ALL ? block : block.unordered())
                .select(writer.expressions.examined(input.heading()));
    }

    /** Engines differ on parentheses and precedence among set operators, so only a plain SELECT is a branch. */
    Query branch(Query query, RelNode node) {
        if (query instanceof Query.Select select
                && select.limit() == null
                && select.locks().isEmpty()
                && select.order().isEmpty()) {
            return query;
        }
        return enclosed(query, node);
    }

    /** A query's rows, read from a derived table. */
    Query enclosed(Query query, RelNode node) {
        List<Column> heading = node.heading();
        Source source = (Source) Objects.requireNonNull(bindings.over(query, heading, null).from);
        return new Query.Select(source.columns(), source);
    }
}
