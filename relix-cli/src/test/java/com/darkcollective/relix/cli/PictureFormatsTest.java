package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code --to html} and {@code --to dot} print. How a browser and Graphviz take it is tested in testing/conformance. */
class PictureFormatsTest {
    private static final String ORDERS = Outcome.example("orders.relix");
    private static final String TABLE = "table t (a: INTEGER, s: STRING); ";

    @ParameterizedTest
    @CsvSource({"html, <!DOCTYPE html>, </html>", "dot, digraph, }"})
    void putsAllQueriesInOneDocumentDespiteAFailure(String format, String start, String end) {
        Outcome outcome =
                Outcome.of("optimize", "--to", format, ORDERS, "-e", "SELECT x", Outcome.example("not-in.sql"));
        assertThat(outcome.status()).isEqualTo(Main.FAILED);
        assertThat(outcome.err()).startsWith("-e:1:8: error: ");
        assertThat(outcome.out())
                .startsWith(start)
                .containsOnlyOnce(start)
                .containsSubsequence("orders.relix", "not-in.sql", "▷", "not-in.sql", "▷")
                .endsWith("\n" + end + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "dot"})
    void printsNothingIfEveryQueryFails(String format) {
        Outcome outcome = Outcome.of("optimize", "--to", format, "-e", "SELECT x");
        assertThat(outcome.status()).isEqualTo(Main.FAILED);
        assertThat(outcome.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"html, <!DOCTYPE html>", "dot, digraph"})
    void givesEachQueryItsOwnPictureInJson(String format, String start) {
        assertThat(Outcome.of("optimize", "--json", "--to", format, Outcome.example("not-in.sql"))
                        .lines())
                .hasSize(2)
                .allSatisfy(line -> assertThat(line)
                        .startsWith("{\"file\":")
                        .contains("\"plan\":", "\"rules\":", "\"" + format + "\":\"" + start)
                        .containsOnlyOnce(start));
    }

    @Test
    void putsDeclinedRewritesOnThePageWithoutBeingAsked() {
        Outcome outcome = draw("html", "query { σ t.a IS NULL ∨ t.a > 1 (t AS u ⟕ u.a = t.a t) }");
        assertThat(outcome.out()).contains("padded rows");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void makesAPageThatCanLoadNothing() {
        assertThat(Outcome.of("optimize", "--to", "html", ORDERS).out())
                .contains("http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';")
                .doesNotContain("unsafe-", "http:", "https:", "src=", "@import", "{{");
    }

    @Test
    void keepsMarkupInALiteralOutOfThePage() {
        String page = draw("html", "query { σ s = '</script><!--<b>{{script}}$1' (t) }")
                .out();
        assertThat(page).doesNotContain("<!--", "<b>").contains("\\u003Cb>{{script}}$1", "&lt;b&gt;{{script}}$1");
        assertThat(Pattern.compile("</script>").matcher(page).results()).hasSize(2);
    }

    @Test
    void escapesWhatGraphvizWouldRead() {
        assertThat(draw("dot", "query { π a → `\"\\\\N&lt;` (t) }").out()).contains("`\\\"\\\\\\\\N&amp;lt;`");
    }

    @Test
    void drawsSubqueriesAndWithQueries() {
        String sql = "CREATE TABLE t (a int); WITH w AS (SELECT a FROM t WHERE a <> 41)"
                + " SELECT x.a FROM w x, w y WHERE x.a > 0 OR EXISTS (SELECT * FROM t WHERE a = 42)";
        assertThat(Outcome.of("optimize", "--to", "dot", "-e", sql).out())
                .containsSubsequence(
                        "label=After", "WITH w", "≠ 41", "EXISTS @1", "= 42", "style=dashed, label=\" @1\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "dot"})
    void takesLinearSpaceForADeepPlan(String format) {
        int empty = draw(format, chain(1)).out().length();
        int small = draw(format, chain(300)).out().length() - empty;
        int large = draw(format, chain(1_200)).out().length() - empty;
        assertThat(large).isBetween(3 * small, 5 * small);
    }

    @Test
    void leavesToGraphvizWhatWouldSwampABrowser() {
        String deep = "query { " + "δ (λ 9 (".repeat(5_000) + "t" + "))".repeat(5_000) + " }";
        assertThat(draw("html", deep).out()).contains("The plan has 10,001 operators");
        assertThat(draw("dot", deep).out()).contains("q1_before9999 -> q1_before10000;");
    }

    private static String chain(int joins) {
        return "query { t" + HugeQueries.list(joins, " ⋉ t.a = t@.a t AS t@", "") + " }";
    }

    private static Outcome draw(String format, String query) {
        Outcome outcome = Outcome.of("optimize", "--to", format, "--from", "algebra", "-e", TABLE + query);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome;
    }
}
