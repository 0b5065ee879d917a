package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelationDeterminismTest {
    private static final String DECLARATIONS = """
            Plain := { σ x > 1 (A) };
            Drawn := { σ Rand() < 0.5 (A) };
            Loop := { Loop };
            def steady(n: NUMBER): relation := { σ x > n (Plain) };
            def shaky(n: NUMBER): relation := { σ x > n (Drawn) };
            def nested(n: NUMBER): relation := { shaky(n + 1) };
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Plain                    | true
            steady(1)                | true
            SAMPLE 0.5 SEED 7 (A)    | true
            SAMPLE 0.5 (A)           | false
            Drawn                    | false
            nested(1)                | false
            σ EXISTS { Drawn } (C)   | false
            π Mystery(x) (A)         | false
            missing(1)               | false
            Loop                     | false
            """)
    void looksThroughViewsAndFunctions(String query, boolean deterministic) {
        Script script = Notation.parse(DECLARATIONS + "query { " + query + " };");
        assertThat(RelationDeterminism.isDeterministic(script.queries().get(0), Schemas.symbols(script)))
                .isEqualTo(deterministic);
    }
}
