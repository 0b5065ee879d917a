package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.optimizer.OptimizationCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Overflow is a way to fail, so what may overflow meets no new row. What the types bound still moves. */
class OverflowTest {
    private static final String TABLE = """
            table W (h: SMALLINT, i: INTEGER, l: BIGINT, m: DECIMAL(15,2), w: DECIMAL(38,2), n: NUMBER, r: REAL,
                     f: DOUBLE, d: DATE, t: TIMESTAMPTZ, o: TIME, p: INTERVAL, s: STRING)""";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "h + 1",
                "h * 1000 - 7",
                "CAST(i AS BIGINT) * i",
                "-CAST(i AS BIGINT)",
                "Abs(h + 1)",
                "i // 2",
                "i % 7",
                "m * (1 - m)",
                "m * l",
                "n * n + w",
                "f + 1",
                "CAST(i AS DOUBLE) /~ CAST(m AS DOUBLE)",
                "CAST(r AS DOUBLE) * 2",
                "t > Now() - INTERVAL '1 year'",
                "o + p",
                "Round(m, 1)",
                "Left(s, i)",
                "LPad(s, 10)"
            })
    void theTypesProveThatItFits(String value) {
        assertThatQuery(TABLE, "σ (" + value + ") IS NULL (W ⨝ i = a P)").fires(OptimizationCode.SEL_005);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "h + h",
                "h * 100000",
                "i + 1",
                "l - i",
                "CAST(i AS BIGINT) * i * 2",
                "-i",
                "Abs(l)",
                "i // -1",
                "i //? h",
                "f + f",
                "f * 2",
                "f / 2",
                "r * r",
                "CAST(n AS DOUBLE)",
                "d + 1",
                "d - d",
                "t - INTERVAL '1 day'",
                "Now() + p",
                "Now() + INTERVAL '300000 years'",
                "-p",
                "Exp(f)",
                "Round(i, -1)",
                "Left(s, l)",
                "Repeat(s, i)"
            })
    void whatMayOverflowStaysAboveAJoin(String value) {
        assertThatQuery(TABLE, "σ (" + value + ") IS NULL (W ⨝ i = a P)").isUnchanged();
    }

    @ParameterizedTest
    @CsvSource({
        "SUM(i), true",
        "SUM(m * 2), true",
        "AVG(l), true",
        "SUM(i * 1000), false",
        "SUM(f), false",
        "SUM(p), false"
    })
    void unnestingComputesNoGroupThatCouldFail(String aggregate, boolean unnests) {
        QueryAssert query = assertThatQuery(TABLE, "π SCALAR { γ " + aggregate + " (σ h = a (W)) } → v (P)")
                .with(OptimizationCode.SUB_003);
        assertThat(query.plan().contains(Kind.SCALAR_SUBQUERY)).isEqualTo(!unnests);
    }
}
