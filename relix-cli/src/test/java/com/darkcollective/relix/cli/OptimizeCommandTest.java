package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.optimizer.OptimizationCode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class OptimizeCommandTest {
    private static final String ORDERS = Outcome.example("orders.relix");

    @Test
    void showsBothPlansAndThenTheRules() {
        Outcome outcome = Outcome.of("optimize", ORDERS);
        assertThat(outcome.status()).isZero();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out())
                .containsSubsequence(
                        "Before",
                        "└─ ⟕",
                        "After",
                        "└─ ⨝",
                        "σ Orders.customer = 1",
                        "Rules",
                        "JOIN-004",
                        "EQ-001",
                        "SEL-005");
    }

    @Test
    void optimizesTheSqlExample() {
        assertThat(Outcome.of("optimize", Outcome.example("loans.sql")).out())
                .containsSubsequence("Before", "×", "After", "σ l.branch_id = 7", "SEL-007");
    }

    @Test
    void saysWhyAFilterStayedOnlyWhenAsked() {
        String query = "CREATE TABLE a (x int); CREATE TABLE b (y int);"
                + " SELECT x FROM a LEFT JOIN b ON x = y WHERE y IS NULL OR y > 1";
        assertThat(Outcome.of("optimize", "--why", "-e", query).out()).contains("JOIN-004", "padded rows");
        assertThat(Outcome.of("optimize", "--why", "--json", "-e", query).out()).contains("\"declined\":[{\"code\":");
        assertThat(Outcome.of("optimize", "-e", query).out()).doesNotContain("padded rows");
    }

    @Test
    void leavesOutDisabledRules() {
        assertThat(Outcome.of("optimize", "--disable", "join-004,EQ-001", ORDERS)
                        .out())
                .contains("SEL-005")
                .doesNotContain("JOIN-004", "EQ-001");
    }

    @Test
    void readsItsOwnAlgebraBack() {
        byte[] plans =
                Outcome.of("optimize", "--to", "algebra", ORDERS, ORDERS).out().getBytes(StandardCharsets.UTF_8);
        assertThat(Outcome.reading(
                                plans,
                                "run",
                                "--engine=reference",
                                "--json",
                                "--schema",
                                ORDERS,
                                "--from",
                                "algebra",
                                "-")
                        .lines())
                .hasSize(2)
                .allSatisfy(line -> assertThat(line).contains("[[\"ada\",\"desk\",250],[\"ada\",\"chair\",120.50]]"));
    }

    @Test
    void describesAPlanInJson() {
        assertThat(Outcome.of("optimize", "--json", "-e", "CREATE TABLE s.t (a int); SELECT * FROM s.t x WHERE a > 1")
                        .out())
                .isEqualTo("""
                {"file":"-e","columns":["a"],"plan":"σ x.a > 1 (s.t AS x)","rules":[],\
                "scans":[{"table":"t","filter":"x.a > 1","columns":["a"]}],"joins":[]}
                """);
    }

    @Test
    void listsTheScansOfSubqueriesAndHiddenBodies() {
        Outcome outcome = Outcome.of(
                "optimize", "--json", "--from", "algebra", "--disable", "INLINE-001,SEL-003,SEL-004", "-e", """
                table A (x: INT); table B (y: INT); table C (z: INT, w: INT);
                V := { σ r > 2 (ρ (z → r) (π z (C))) };
                def f(n: INT): relation := { σ y = n (B) };
                σ EXISTS { σ k > 0 (π y + 1 → k (B)) } (A × V × f(1))""");
        assertThat(Pattern.compile("\"table\":\"(\\w)\",\"filter\":([^,]*)")
                        .matcher(outcome.out())
                        .results()
                        .map(match -> match.group(1) + " " + match.group(2).replace("\"", "")))
                .containsExactlyInAnyOrder("A null", "C C.z > 2", "B B.y = n", "B null");
    }

    @Test
    void writesSqlWithItsParameters() {
        String script = "CREATE TABLE t (a int, s text); SELECT s FROM t WHERE a = $2 AND s < $1";
        assertThat(Outcome.of("optimize", "--to", "sqlite", "-e", script).out())
                .startsWith("SELECT s")
                .endsWith(";\n");
        assertThat(Outcome.of("optimize", "--to", "spark", "--json", "-e", script)
                        .out())
                .contains("\"parameters\":[2,1]");
    }

    @Test
    void keepsTheCollationOnlyOfAQueryThatReturnsToPostgresql() {
        String script = "CREATE TABLE t (s text); SELECT s FROM t WHERE s < 'a'";
        assertThat(Outcome.of("optimize", "--to", "postgresql", "-e", script).out())
                .contains("s < 'a'")
                .doesNotContain("COLLATE");
        assertThat(Outcome.of("optimize", "--from", "duckdb", "--to", "postgresql", "-e", script)
                        .out())
                .contains("COLLATE \"C\"");
    }

    @Test
    void writesWhatIsOnlyNearlyRightOnlyWhenAsked() {
        String script = "CREATE TABLE t (s text); SELECT lower(s) FROM t";
        Outcome refused = Outcome.of("optimize", "--to", "sqlite", "-e", script);
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("ASCII", "--approximate");
        assertThat(Outcome.of("optimize", "--to", "sqlite", "--approximate", "-e", script)
                        .out())
                .contains("LOWER(s)");
    }

    @Test
    void printsNoSqlWhoseNamesItWouldChange() {
        Outcome outcome = Outcome.of("optimize", "--to", "duckdb", "-e", "SELECT 1 AS \"a\tb\"");
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("a name holds a control character");
    }

    @Test
    void listsEveryRule() {
        assertThat(Outcome.of("rules").lines())
                .zipSatisfy(
                        List.of(OptimizationCode.values()),
                        (line, code) -> assertThat(line).startsWith(code.id()).endsWith(code.summary()));
    }
}
