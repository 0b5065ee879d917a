package com.darkcollective.relix.bench.side.calcite;

import com.darkcollective.relix.bench.side.Trees;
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
    private int scans;
    private int filtered;
    private int pinned;
    private int stray;
    private int outerJoins;
    private int overProducts;

    private CalciteSurvey() {}

    static Survey of(RelNode plan) {
        CalciteSurvey survey = new CalciteSurvey();
        Trees.postOrder(plan, RelNode::getInputs).forEach(survey::visit);
        return new Survey(
                survey.scans, survey.filtered, survey.pinned, survey.stray, survey.outerJoins, survey.overProducts);
    }

    private void visit(RelNode node) {
        if (node instanceof TableScan) {
            scans++;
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
            filtered++;
            pinned += conjuncts.stream().anyMatch(conjunct -> pins(conjunct, column)) ? 1 : 0;
        } else {
            stray += conjuncts.size();
            overProducts += filter.getInput() instanceof Join join
                            && join.getJoinType() == JoinRelType.INNER
                            && join.getCondition().isAlwaysTrue()
                    ? 1
                    : 0;
        }
    }

    private void join(Join join) {
        if (join.getJoinType().isOuterJoin()) {
            outerJoins++;
            return;
        }
        ImmutableBitSet left = ImmutableBitSet.range(join.getLeft().getRowType().getFieldCount());
        for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
            ImmutableBitSet read = RelOptUtil.InputFinder.bits(conjunct);
            stray += !read.isEmpty() && (left.contains(read) || !left.intersects(read)) ? 1 : 0;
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
