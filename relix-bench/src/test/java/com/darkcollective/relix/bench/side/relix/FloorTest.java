package com.darkcollective.relix.bench.side.relix;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.bench.task.PostOrder;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Shape;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FloorTest {
    @ParameterizedTest
    @EnumSource(Shape.class)
    void theCopyIsTheSamePlanAndSharesNoOperator(Shape shape) {
        Problem problem = shape.problem("10");
        RelNode plan = Binder.bind(problem.query(), problem.symbols()).plan();
        List<RelNode> originals = PostOrder.of(plan, RelNode::children);

        RelNode copy = Floor.copy(plan);

        assertThat(copy).hasToString(plan.toString());
        assertThat(PostOrder.of(copy, RelNode::children))
                .noneMatch(node -> originals.stream().anyMatch(original -> original == node));
    }
}
