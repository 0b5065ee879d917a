package com.darkcollective.relix.bench.side.relix;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Survey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelixSurveyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            JOIN_CHAIN     | conjuncts not at a scan: 21, filtered scans: 0 of 10, scans with a = 5: 0 of 10
            OUTER_CHAIN    | conjuncts not at a scan: 1, filtered scans: 0 of 1, outer joins left: 9
            WIDE_UNION     | conjuncts not at a scan: 1
            VIEW_STACK     | conjuncts not at a scan: 4
            WIDE_PREDICATE | conjuncts not at a scan: 10, filtered scans: 0 of 2
            """)
    void aShapeFailsItsCheckUntilItIsOptimized(Shape shape, String expected) {
        Problem problem = shape.problem("10");
        Survey survey =
                RelixSurvey.of(Binder.bind(problem.query(), problem.symbols()).plan());

        assertThat(String.join(", ", shape.shortfalls("10", survey))).isEqualTo(expected);
    }

    @Test
    void aJoinConjunctThatReadsOneInputIsStray() {
        RelNode query = Notation.parseRelation("t0 ⨝ t0.a = t1.a ∧ t0.b > 1 ∧ t1.b < t1.c t1");
        SymbolTable symbols = Shape.JOIN_CHAIN.problem("10").symbols();

        assertThat(RelixSurvey.of(Binder.bind(query, symbols).plan())).isEqualTo(new Survey(2, 0, 0, 2, 0, 0));
    }
}
