package com.darkcollective.relix.bench.side.calcite;

import com.darkcollective.relix.bench.task.PostOrder;
import com.darkcollective.relix.bench.task.Tally;
import com.darkcollective.relix.bench.workload.Survey;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Surveys one of Calcite's plans. */
final class CalciteSurvey {
    private final Tally tally = new Tally();

    private CalciteSurvey() {}

    static Survey of(RelNode plan) {
        CalciteSurvey survey = new CalciteSurvey();
        PostOrder.of(plan, RelNode::getInputs).forEach(survey::visit);
        return survey.tally.survey();
    }

    private void visit(RelNode node) {
        if (node instanceof TableScan) {
            tally.scan();
        } else if (node instanceof Filter filter) {
            filter(filter);
        } else if (node instanceof Join join) {
            join(join);
        }
    }

    private void filter(Filter filter) {
        List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
        // Field trimming puts a projection between a scan and its filter.
        if ((filter.getInput() instanceof Project trimmed ? trimmed.getInput() : filter.getInput())
                instanceof TableScan) {
            int column = filter.getInput().getRowType().getFieldNames().indexOf(Survey.PINNED_COLUMN);
            tally.filterAtAScan(conjuncts.stream().anyMatch(conjunct -> pins(conjunct, column)));
        } else {
            boolean overAProduct = filter.getInput() instanceof Join join
                    && join.getJoinType() == JoinRelType.INNER
                    && join.getCondition().isAlwaysTrue();
            tally.filterElsewhere(conjuncts.size(), overAProduct);
        }
    }

    private void join(Join join) {
        if (join.getJoinType().isOuterJoin()) {
            tally.outerJoin();
            return;
        }
        ImmutableBitSet left = ImmutableBitSet.range(join.getLeft().getRowType().getFieldCount());
        for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
            ImmutableBitSet read = RelOptUtil.InputFinder.bits(conjunct);
            tally.joinConjunct(!read.isEmpty() && (left.contains(read) || !left.intersects(read)));
        }
    }

    private static boolean pins(RexNode conjunct, int column) {
        if (!(conjunct instanceof RexCall call) || !call.isA(SqlKind.EQUALS)) {
            return false;
        }
        return call.getOperands().stream()
                        .anyMatch(each -> each instanceof RexInputRef reference && reference.getIndex() == column)
                && call.getOperands().stream()
                        .anyMatch(each -> each instanceof RexLiteral literal
                                && Objects.equals(literal.getValueAs(Long.class), Survey.PINNED_VALUE));
    }
}
