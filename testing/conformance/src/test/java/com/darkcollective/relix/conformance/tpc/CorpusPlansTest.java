package com.darkcollective.relix.conformance.tpc;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.conformance.engine.Approximation;
import com.darkcollective.relix.sql.SqlDialect;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every query of the corpus is read and optimized. Its plan is written for every dialect, and parses back from its print. */
class CorpusPlansTest {
    @TestFactory
    Stream<DynamicTest> tpch() {
        return plansOf(Suite.TPCH);
    }

    @TestFactory
    Stream<DynamicTest> tpcds() {
        return plansOf(Suite.TPCDS);
    }

    @TestFactory
    Stream<DynamicTest> job() {
        return plansOf(Suite.JOB);
    }

    private static Stream<DynamicTest> plansOf(Suite suite) {
        SymbolTable schema = suite.schema();
        return suite.tests((query, plan) -> {
            for (SqlDialect dialect : SqlDialect.values()) {
                assertThat(Approximation.whereRefused(dialect, plan))
                        .as("%s for %s", query.name(), dialect)
                        .contains("SELECT");
            }
            assertThat(Binder.bind(Notation.parseRelation(plan.toString()), schema)
                            .plan())
                    .as(query.name())
                    .isEqualTo(plan);
        });
    }
}
