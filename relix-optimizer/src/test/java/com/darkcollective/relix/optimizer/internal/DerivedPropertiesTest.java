package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What {@link PropertyDeriver} proves of a random plan is true of its rows. */
class DerivedPropertiesTest {
    private static final int PLANS = 300;

    private static final KindSet OPEN = KindSet.of(Kind.WITH_REFERENCE, Kind.PARAMETER);

    @Test
    void dependenciesAndEqualitiesHoldOfEveryRow() {
        RandomPlans plans = RandomPlans.standard().inBulk();
        int proved = 0;
        for (long seed = 0; seed < PLANS; seed++) {
            RandomPlan plan = plans.generate(seed);
            for (RelNode node : Trees.operators(plan.plan())) {
                proved += node.freeColumns().isEmpty() && !node.containsAny(OPEN) && !node.mayFail()
                        ? check(node, plan)
                        : 0;
            }
        }
        assertThat(proved).isGreaterThan(PLANS);
    }

    private static int check(RelNode node, RandomPlan plan) {
        List<List<Object>> rows =
                ReferenceEvaluator.over(plan.symbols()).evaluate(node).rows();
        PropertyDeriver properties = new PropertyDeriver();
        List<Column> heading = node.heading();
        int proved = 0;
        for (int from = 0; from < heading.size(); from++) {
            for (int to = 0; to < heading.size(); to++) {
                if (from == to || !properties.determines(node, Set.of(heading.get(from)), heading.get(to))) {
                    continue;
                }
                proved++;
                boolean equal = properties.areEqual(node, heading.get(from), heading.get(to));
                Map<Object, Object> seen = new HashMap<>();
                for (List<Object> row : rows) {
                    Object value = canonical(row.get(to));
                    Object key = canonical(row.get(from));
                    assertThat(equal ? key : seen.computeIfAbsent(key, first -> value))
                            .as("%s and %s in %s of %s", heading.get(from), heading.get(to), node, plan)
                            .isEqualTo(value);
                }
            }
        }
        return proved;
    }

    /** One object for all the values that are not distinct. */
    private static Object canonical(Object value) {
        return value instanceof Number number ? (Object) (number.doubleValue() + 0.0) : Optional.ofNullable(value);
    }
}
