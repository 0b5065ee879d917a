package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * PostgreSQL computes a constant when it plans, though no row may reach it. One that fails, such as {@code 6 / x} where
 * a query beneath makes x zero, gets an operand from a subquery, which is evaluated when a row needs it.
 */
final class FailingConstants {
    private static final Set<Kind> COMPUTATIONS = Set.of(Kind.ARITHMETIC, Kind.CAST, Kind.FUNCTION_CALL);

    private final Lowering lowering;
    private final PlanSurvey survey;

    FailingConstants(Lowering lowering, PlanSurvey survey) {
        this.lowering = lowering;
        this.survey = survey;
    }

    Operand deferred(Operand expression, RelNode holder) {
        if (!expression.mayFail() || expression.operands().isEmpty()) {
            return expression;
        }
        Operand outer = expression.mapOperands(operand -> deferred(operand, holder));
        boolean computes = COMPUTATIONS.contains(outer.kind()) && isPlain(outer.type());
        if (!computes || !Lists.any(survey.constants().valuesOf(outer), this::fails)) {
            return outer;
        }
        List<Operand> operands = new ArrayList<>(outer.operands());
        Operand first = FreeColumns.of(outer).isEmpty() ? onEachRow(operands.get(0), holder) : operands.get(0);
        operands.set(0, new ScalarSubquery(row(first), first.type(), first.location()));
        return outer.withOperands(operands);
    }

    /** A condition that reads no column is tested once, before there is any row. So this one is made to read a column. */
    private static Operand onEachRow(Operand constant, RelNode holder) {
        List<Column> columns =
                holder instanceof SelectionNode || holder instanceof ThetaJoinNode ? holder.heading() : List.of();
        if (columns.isEmpty()) {
            return constant;
        }
        SourceLocation at = constant.location();
        Operand either = new NullPredicate(new AttributeOperand(columns.get(0), at), false, at);
        return new CaseOperand(List.of(either, constant, constant), constant.type(), at);
    }

    /** Whether the evaluator's failure to make a value of this type is surely the engine's too. */
    private static boolean isPlain(Type type) {
        return type.isNumeric() || type.isText() || type.equals(Type.BOOLEAN) || type.equals(Type.DATE);
    }

    private boolean fails(Operand constant) {
        try {
            ReferenceEvaluator.over(SymbolTable.empty()).evaluate(row(constant));
            return false;
        } catch (EvaluationException failure) {
            return !failure.isUndecided();
        }
    }

    private RelNode row(Operand value) {
        return new ValuesNode(List.of(lowering.fresh("value", value.type())), 1, List.of(value), value.location());
    }
}
