package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.lower.PaddingLowering;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes EXISTS, IN, ANY, ALL and scalar subqueries, restating those that the dialect lacks. */
final class SubqueryWriter {
    private final QueryWriter writer;
    private final ExpressionWriter expressions;
    private final Dialect dialect;

    SubqueryWriter(QueryWriter writer, ExpressionWriter expressions) {
        this.writer = writer;
        this.expressions = expressions;
        this.dialect = writer.dialect;
    }

    /** The subqueries of some expressions, each on its own, and the expressions without them. */
    static List<Operand> apartFromSubqueries(List<Operand> expressions) {
        List<Operand> parts = new ArrayList<>();
        for (Operand expression : expressions) {
            if (!expression.containsAny(KindSet.SUBQUERIES)) {
                parts.add(expression);
                continue;
            }
            if (expression instanceof Subquery subquery) {
                parts.add(Terms.exists(subquery.relation()));
            }
            // Wrapped, so that none is taken for a whole item that merely hands a column on.
            apartFromSubqueries(expression.operands())
                    .forEach(part -> parts.add(new NullPredicate(part, false, part.location())));
        }
        return parts;
    }

    Fragment exists(RelNode relation) {
        return Fragment.atom(
                "EXISTS ", Fragment.subquery(writer.subquery(ProjectionNode.keeping(List.of(), relation))));
    }

    Fragment scalar(ScalarSubquery subquery) {
        RelNode relation = subquery.relation();
        writer.groupings.scalar = relation;
        if (dialect.can(Capability.SCALAR_SUBQUERY_CHECKS_ROWS)
                || !writer.survey.failures().mayHaveTwoRows(subquery)) {
            return Fragment.subquery(writer.underJoin(false, () -> writer.subquery(relation)));
        }
        return writer.bindings.nested(() -> {
            Block rows = writer.bindings.wrapUnordered(writer.block(relation), relation.heading());
            return Fragment.subquery(rows.select(List.of(Fragment.atom(
                    "CASE WHEN COUNT(*) > 1 THEN ",
                    dialect.raise("a scalar subquery returned more than one row"),
                    " ELSE ",
                    Fragment.call("MAX", writer.bindings.of(relation.heading())),
                    " END"))));
        });
    }

    /**
     * {@code ARRAY(query)} in any order, or null if the value is not one. As the COALESCE that it is read as, it would
     * enter no security barrier.
     */
    @Nullable
    Fragment unorderedArray(Operand value) {
        if (!(value instanceof FunctionCall call
                && call.function() == ConditionalFunctions.COALESCE
                && call.operands().size() == 2
                && call.operands().get(1) instanceof LiteralOperand empty
                && "{}".equals(empty.value())
                && call.operands().get(0) instanceof ScalarSubquery subquery
                && subquery.relation() instanceof AggregationNode grouping
                && grouping.isGlobal()
                && grouping.expressions().get(0) instanceof AggregateCall gather
                && gather.function() instanceof NativeFunction function
                && function.word().equals("array_agg")
                && !gather.mayFail()
                && gather.operands().size() == 1
                && gather.operands().get(0) instanceof AttributeOperand member
                && grouping.input().heading().contains(member.column()))) {
            return null;
        }
        RelNode members = ProjectionNode.keeping(List.of(member.column()), grouping.input());
        return Fragment.atom("ARRAY", Fragment.subquery(writer.underJoin(false, () -> writer.subquery(members))));
    }

    /** Whether some ANY or ALL in an expression is restated with its left side inside the subquery. */
    boolean movesIntoASubquery(Operand expression) {
        return expression.contains(Kind.QUANTIFIED)
                && ((expression instanceof QuantifiedPredicate quantified && lacks(quantified, false))
                        || expression.operands().stream().anyMatch(this::movesIntoASubquery));
    }

    private boolean lacks(QuantifiedPredicate quantified, boolean filters) {
        if ((!filters && !dialect.can(Capability.IN_SUBQUERY_AS_VALUE))
                || PaddingLowering.differ(dialect, quantified, isMembership(quantified))) {
            return true;
        }
        return quantified.operands().size() > 1
                ? !(isMembership(quantified) && dialect.can(Capability.ROW_IN_SUBQUERY))
                : !(isMembership(quantified) || dialect.can(Capability.QUANTIFIED_COMPARISON));
    }

    /** DuckDB 1.5 fails where the left side reads an outer row, and the subquery a WITH query. */
    private boolean seeksOuterValueInWith(QuantifiedPredicate quantified) {
        RelNode relation = quantified.relation();
        return writer.guards.unnests()
                && (relation.contains(Kind.WITH_REFERENCE) || relation.contains(Kind.RECURSION))
                && Lists.any(quantified.operands(), writer.bindings::readsOuterRow);
    }

    private static boolean isMembership(QuantifiedPredicate quantified) {
        return quantified.operator()
                == (quantified.quantifier() == Quantifier.ANY
                        ? ComparisonOperator.EQUAL
                        : ComparisonOperator.NOT_EQUAL);
    }

    Fragment quantified(QuantifiedPredicate quantified, boolean filters) {
        if (lacks(quantified, filters) || seeksOuterValueInWith(quantified)) {
            return byExists(quantified);
        }
        boolean any = quantified.quantifier() == Quantifier.ANY;
        boolean row = quantified.operands().size() > 1;
        Fragment value = row
                ? Fragment.atom("(", Fragment.list(expressions.all(quantified.operands())), ")")
                : expressions.first(quantified);
        Type type = quantified.operands().get(0).type();
        if (!row && type.isRow() && value.source() == null) {
            // Bare, or cast to record, a row that is written out would be taken for several values.
            value = Fragment.call("ROW", value);
        }
        Fragment rows = Fragment.subquery(writer.bindings.nested(() -> members(quantified.relation())));
        return isMembership(quantified)
                ? Fragment.binary(Precedence.COMPARISON, value, any ? "IN" : "NOT IN", rows)
                : expressions.compare(
                        value,
                        quantified.operator(),
                        Fragment.atom(any ? "ANY " : "ALL ", rows),
                        type.isRow() ? Type.NULL : type);
    }

    private Query members(RelNode relation) {
        Query query = writer.query(relation);
        if (dialect.allowsLimitInQuantified()) {
            return query;
        }
        // MariaDB would apply the comparison before the window function.
        boolean windowed = query instanceof Query.Select select
                && Lists.any(select.items(), item -> item.has(Fragment.Trait.WINDOW));
        return windowed ? writer.sets.enclosed(query, relation) : writer.sets.branch(query, relation);
    }

    /** ANY is true if some comparison is, and otherwise unknown if some is. ALL is its dual. */
    private Fragment byExists(QuantifiedPredicate quantified) {
        List<Fragment> row = expressions.all(quantified.operands());
        if (quantified.isVolatile() || row.stream().anyMatch(value -> value.readsSeveralRows())) {
            throw dialect.unsupported(
                    "this ANY or ALL",
                    "it lacks the operator, and the subquery cannot be restated without changing its meaning",
                    quantified);
        }
        List<Column> heading = quantified.relation().heading();
        List<Predicate> fields = new ArrayList<>();
        for (int i = 0; i < heading.size(); i++) {
            fields.add(new ComparisonPredicate(
                    quantified.operator(),
                    quantified.operands().get(i),
                    Terms.read(heading.get(i)),
                    quantified.location()));
        }
        Predicate compared =
                quantified.operator() == ComparisonOperator.EQUAL ? Predicates.and(fields) : Predicates.or(fields);
        boolean any = quantified.quantifier() == Quantifier.ANY;
        Fragment decided = exists(Terms.filter(any ? compared : Terms.not(compared), quantified.relation()));
        Fragment unknown =
                exists(Terms.filter(new NullPredicate(compared, false, quantified.location()), quantified.relation()));
        return Fragment.atom(
                "CASE WHEN ",
                decided,
                any ? " THEN TRUE WHEN " : " THEN FALSE WHEN ",
                unknown,
                any ? " THEN NULL ELSE FALSE END" : " THEN NULL ELSE TRUE END");
    }
}
