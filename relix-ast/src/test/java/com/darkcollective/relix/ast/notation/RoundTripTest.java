package com.darkcollective.relix.ast.notation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "s.T[a, b] AS t × T[] × f(1, 'x') AS g × f()",
                "σ a > 1 (π a, b + 1 → c, d → q.e (R))",
                "π ∅ (τ ∅ (R))",
                "ρ V (ρ V (a) (ρ V (a, b) (ρ (a → b, R.b#2 → a) (ρ V (a → b) (ρ (a) (ρ () (s.R)))))))",
                "γ k, SUM(x) → total, COUNT(*) (R)",
                "γ a, b, GROUPING(a) → g GROUPING SETS {(1, 2), (1), ()} (R)",
                "ω RANK() OVER (ORDER BY a) → r (R)",
                "τ a DESC, b NULLS FIRST, c DESC NULLS FIRST, desc (R)",
                "λ 3 (λ 2, $1 (λ 5, NULL (δ (BARRIER (R)))))",
                "SAMPLE 0.5 (SAMPLE 1 SEED -7 (SAMPLE 1e-07 (R)))",
                "A ⨝ A.x = B.x σ B.y > 5 (B)",
                "A ⟕ p B ⟖ q C ⟗ r D ⋉ s E ▷ t F",
                "A ⨝ p (B ⨝ q C)",
                "A ⋈ B ∘ C ÷ D LATERAL f(a) OUTER LATERAL (B × C)",
                "A ∪ B ⊎ C − D ∆ E ⊔ F − ALL G ∩ H ∩ ALL I",
                "(A ∪ B) ∩ (C − D) × E − (F − G)",
                "WITH n := { δ (R) } (n × n AS m)",
                "RECURSIVE n := { A } THEN { n ⋈ B } ∪ RECURSIVE n := { A } THEN ALL { n }",
                "∅ (q.a: INTEGER, b: NULL) × ∅ () × VALUES (a: DECIMAL(5,2), b) {(1, 'x'), (2, NULL)} × VALUES () {()}",
                "π name, value, year, date, count, left, all, any, end, select, exists, cast, in, is, τιμή (R)",
                "σ date = all (`all` − `select` ⨝ f(x) `over`(1) ⨝ a `in` ⨝ a `not`)",
                "π `a b`, `a``b`, `null`, `distinct`, `σ`, `1`, ``, E`a\\nb` (`query`)",
            })
    void relationsPrintAsWritten(String text) {
        assertThat(Notation.parseRelation(text)).hasToString(text).isEqualTo(Notation.parseRelation(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a - (b - c) - d * (e + f) / g // h % (i * j)",
                "a /? b /~ c //? d %? e",
                "-5 - -5 * -(5) + -(-5) - -(-a) + -(a * b) * -c",
                "a ∧ (b ∧ c) ∧ (d ∨ e) ∨ (f ∨ g) ∨ ¬h",
                "¬(a = b) ∧ ¬(¬a) ∧ (¬a) IS UNKNOWN ∧ (a = b) = (c < d)",
                "a ≠ b ∨ a ≤ b ∨ a ≥ b ∨ a IS DISTINCT FROM b ∨ a IS NOT DISTINCT FROM b",
                "(a IS NOT NULL) IS NOT TRUE ∧ a + 1 IS NULL ∧ p IS FALSE",
                "a ∈ {1, b} ∧ a ∉ {}",
                "a LIKE '\\%' ∧ a NOT ILIKE b ESCAPE '!'",
                "CASE WHEN when THEN 'a' WHEN b THEN end ELSE NULL END",
                "CAST(a AS CHAR(3)) = CAST($2 AS STRING COLLATE `de`) ∧ `cast`(CAST(NULL AS `uuid`))",
                "EXISTS { R } ∧ x = ANY { R } ∧ (a, b) ≠ ALL { R ∪ S } ∧ SCALAR { R } > x#2",
                "f(COUNT(DISTINCT a), agg(a, ',' ORDER BY b DESC) FILTER (WHERE p), char(65), decimal(a, b))",
                "COUNT(*) OVER ()",
                "SUM(x) OVER (PARTITION BY a, rows ORDER BY b ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE TIES)",
                "SUM(x) OVER (RANGE BETWEEN CURRENT ROW AND INTERVAL '1 day' FOLLOWING EXCLUDE CURRENT ROW)",
            })
    void expressionsPrintAsWritten(String text) {
        assertThat(Notation.parseExpression(text)).hasToString(text).isEqualTo(Notation.parseExpression(text));
    }

    static Stream<LiteralOperand> constants() {
        Stream<Object> natural = Stream.of(
                0,
                -1,
                Integer.MIN_VALUE,
                Long.MIN_VALUE,
                true,
                "",
                "it's",
                "a\\b",
                "\\\n\u001b[0m\u202e\ud800'",
                "😀",
                new BigDecimal("5"),
                new BigDecimal("-0.050"),
                new BigDecimal("9223372036854775808"),
                new BigDecimal("1e40"),
                0.1,
                -0.0,
                Double.NaN,
                Double.MIN_VALUE,
                Double.MAX_VALUE,
                LocalDate.of(-1, 2, 3),
                LocalTime.NOON,
                LocalDateTime.of(12026, 3, 1, 4, 5, 6, 7000),
                Instant.EPOCH,
                new Interval(-14, 3, Long.MIN_VALUE));
        return Stream.concat(
                natural.map(LiteralOperand::of),
                Stream.of(
                        typed(5L, Type.BIGINT),
                        typed(-5L, Type.SMALLINT),
                        typed(new BigDecimal("1.50"), Type.NUMBER),
                        typed(new BigDecimal("1.50"), Type.decimal(9, 2)),
                        typed((double) 0.1f, Type.REAL),
                        typed("a", Type.padded(3)),
                        typed("a", Type.collated("de\n")),
                        typed("{}", Type.named("json"))));
    }

    private static LiteralOperand typed(Object value, Type type) {
        return new LiteralOperand(value, type, SourceLocation.NONE);
    }

    @ParameterizedTest
    @MethodSource("constants")
    void constantsKeepTheirValueAndType(LiteralOperand constant) {
        assertThat(Notation.parseExpression(constant.toString())).isEqualTo(constant);
        assertThat(constant.toString().codePoints()).noneMatch(Quoting::isHidden);
    }

    @Test
    void nullsAndParametersShowTheirTypeAsACast() {
        assertThat(typed(null, Type.DATE)).hasToString("CAST(NULL AS DATE)");
        assertThat(new ParameterOperand(1, Type.BIGINT, SourceLocation.NONE)).hasToString("CAST($1 AS BIGINT)");
    }
}
