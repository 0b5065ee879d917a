package com.darkcollective.relix.conformance.picture;

import static com.darkcollective.relix.conformance.picture.Programs.example;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the page points at and says of a query: tokens, operators, sizes, join orders, costs and sources. */
class MarksTest extends InBrowser {
    private static final Path ROOT = Path.of(System.getProperty("relix.root"));
    private static final String TABLE = "CREATE TABLE t (name text, n int); ";

    /** Marks at each «, in a listing of the text without the brackets, and gives the text of each mark. */
    private static final String MARKS = """
            ((sample, language) => {
              const plain = text => text.replace(/[«»]/g, '');
              const listing = new Listing(plain(sample), language);
              return [...sample.matchAll(/«/g)].map(({index}) => {
                const lines = plain(sample.slice(0, index)).split('\\n');
                listing.mark(lines.length, [...lines.at(-1)].length + 1);
                return [...listing.element.querySelectorAll('mark')].map(mark => mark.textContent).join('\\n');
              });
            })(...arguments)""";

    /** Chooses each rule at each step of each query, and lists what outlines nothing and what nothing outlines. */
    private static final String UNOUTLINED = """
            (() => {
              const all = selector => [...document.querySelectorAll(selector)];
              const menu = document.querySelector('#queries');
              const faults = [];
              for (const option of menu.options) {
                option.selected = true;
                menu.dispatchEvent(new Event('change'));
                for (const step of all('.stop').slice(1, -2)) {
                  step.click();
                  const changed = new Set(all('.box:not(.kept)'));
                  for (const rule of all('#choices button')) {
                    rule.click();
                    if (all('.cited').length === 0) faults.push(`${option.text}: ${rule.textContent}`);
                    all('.cited').forEach(box => changed.delete(box));
                  }
                  changed.forEach(box => faults.push(`${option.text}: ${box.textContent}`));
                }
              }
              return faults;
            })()""";

    private static Path examples() throws Exception {
        return page(
                example("orders.relix"),
                example("loans.sql"),
                "-e",
                TABLE + "SELECT n FROM t WHERE name <> E'it\\'s' AND 5 < n AND name <> 'z'",
                "-e",
                TABLE + "SELECT n FROM t WHERE name <> $$it's$$ AND 5 <= n AND name <> 'z'",
                "-e",
                TABLE + "SELECT 'a' || 'b' FROM t",
                "-e",
                TABLE + "SELECT n FROM t WHERE n > (SELECT max(n) FROM t u WHERE u.name = t.name)");
    }

    @Test
    void namesEachTextGivenInPlace() throws Exception {
        browser.open(examples());
        assertThat(browser.texts("#queries option")).endsWith("-e#1", "-e#2", "-e#3", "-e#4");
    }

    @Test
    void marksTheOperatorThatARuleWorkedOn() throws Exception {
        browser.open(examples());
        chooseRule(2, 0, "PRED-003");
        assertThat(browser.texts("#source mark")).containsExactly("<");
        assertThat(browser.texts("#source .literal")).containsExactly("E'it\\'s'", "5", "'z'");
        chooseRule(3, 0, "PRED-003");
        assertThat(browser.texts("#source mark")).containsExactly("<=");
        assertThat(browser.texts("#source .literal")).containsExactly("$$it's$$", "5", "'z'");
        chooseRule(4, 0, "EXPR-001");
        assertThat(browser.texts("#source mark")).containsExactly("||");
    }

    @Test
    void marksEveryFormOfTokenWhole() throws Exception {
        browser.open(examples());
        assertMarks("sql", """
                «'it''s'» «E'a\\'b''c\\\\'» «N'x'» «B'01'» «X'1F'» «U&'d\\0061'» «U&"a""b"» «"it's"» «'😀'» «é$1»
                «$$it's$$» «$q$ $$ '
                $q$» «'one' -- and
                  'two'» «$1» «$name» = «?»«||»'a' AND «?»«-»1 AND j «?|» k AND j «??» k AND j «@?» k
                «1_000.5e-3» «.5» «0x1F» «1.» a«<»«-»1 a«<=»«+»1 a«<>»b a«!=»b a«->>»b a«#>>»b a«!~*»b a«@-»b a«//»b
                a«::»int f(a «:=» 1, b «=>» 2) a«*»/* c */b a«||»-- c
                «/* a /* b */ ' */» «(»«[»«]»«)»«,»«;»""");
        assertMarks("algebra", """
                T := [
                | O'Brien |
                ];
                «π»a «`it's`» «E`a\\`b`» «"x""y"» «E'a\\'b'» «'a''b'» «1.5e-3» «πόλη» «$1» a«<=»b a«->»b a«><»b
                a«<»«-»1 a«≠»b «⟕» «:=» «/* /* */» «x»""");
    }

    @Test
    void keepsAnApostropheInARowFromOpeningAString() throws Exception {
        browser.open(examples());
        assertThat(withListing(
                        "[...new Listing(arguments[0], 'algebra').element.querySelectorAll('.literal')].map(e => e.textContent)",
                        "T := [\n| O'Brien |\n]; query { σ a = 'x' (T) }"))
                .isEqualTo(List.of("'x'"));
    }

    @Test
    void outlinesTheFiltersThatASplitMade() throws Exception {
        browser.open(examples());
        chooseRule(0, 3, "SEL-001");
        assertThat(browser.texts("#after .cited"))
                .containsExactly(
                        "filter ~ changed σ Customers.id = 1",
                        "filter ~ changed σ Orders.customer = 1 ∧ Orders.amount > 100");
        chooseRule(1, 1, "SEL-001");
        assertThat(browser.texts("#after .cited"))
                .anyMatch(box -> box.contains("loans > 10"))
                .anyMatch(box -> box.contains("br.id = 7"))
                .anyMatch(box -> box.contains("LIKE"))
                .noneMatch(box -> box.matches("(table|aggregation) .*"));
        assertThat(browser.texts("#before .cited .caption")).containsExactly("filter", "filter");
        chooseRule(1, 1, "JOIN-001");
        assertThat(browser.texts("#before .cited .caption")).containsExactly("filter", "product", "product");
        assertThat(browser.texts("#after .cited .caption")).containsExactly("join", "join");
        chooseRule(1, 1, "SEL-007");
        assertThat(browser.texts("#after .cited")).singleElement().asString().contains("LIKE");
    }

    @Test
    void outlinesEveryChangeUnderSomeRule() throws Exception {
        browser.open(examples());
        assertThat(browser.evaluate(UNOUTLINED)).isEqualTo(List.of());
    }

    @Test
    void givesEachEngineItsOwnRewriteAndWhatWouldNotPayThere() throws Exception {
        browser.open(examples());
        choose(5);
        browser.find(".stop:last-child").click();
        assertThat(browser.texts("#dialects button"))
                .containsExactly("PostgreSQL", "DuckDB", "SQLite", "Spark", "MySQL");
        assertThat(browser.text("#sql .listing")).doesNotContain("JOIN");
        assertThat(browser.text("#sql .notice")).contains("Declined for its cost on PostgreSQL", "SUB-");
    }

    @Test
    void showsSizesTheJoinOrderAndARewriteThatWouldNotPay() throws Exception {
        Path sizes = Files.writeString(folder.resolve("sizes.json"), """
                {"tables": {"a": {"rows": 50}, "b": {"rows": 40}, "c": {"rows": 1}}}""");
        browser.open(page("--statistics", sizes.toString(), "-e", """
                CREATE TABLE a (x int); CREATE TABLE b (y int); CREATE TABLE c (z int);
                SELECT z, count(*) FROM a JOIN b ON x < y JOIN c ON x = z GROUP BY z"""));
        assertThat(browser.texts("#after .caption")).contains("table · ~50 rows", "table · ~1 row");
        assertThat(browser.text("#detail .join-order")).containsSubsequence("(a ⨝ b) ⨝ c", "(a ⨝ c) ⨝ b");
        browser.find(".stop:nth-last-child(2)").click();
        assertThat(browser.texts("#choices button:has(.cost)"))
                .singleElement()
                .asString()
                .contains("AGG-");
    }

    @Test
    void saysWhichSourceRunsEachPiece() throws Exception {
        String local = "runs in embedded DuckDB";
        browser.open(page(
                "--source",
                "shop=" + example("shop.sqlite"),
                "--source",
                "returns=" + example("returns.csv"),
                "-e",
                """
 SELECT r.reason, o.item FROM returns r JOIN shop.orders o ON o.id = r.order_id
 WHERE r.reason = 'broken' AND o.cents > 100"""));
        assertThat(browser.texts("#after .runs-at"))
                .containsExactly(local, local, local, local, "runs in shop", "runs in shop");
        browser.find(".stop:last-child").click();
        browser.find("#dialects button:last-child").click();
        assertThat(browser.text("#sql"))
                .containsSubsequence(
                        "-- From shop, as shop_orders", "-- Key filter", "orders", "-- In embedded DuckDB", "JOIN");
    }

    /** The page's own script is a module, which hides its classes. */
    private static Object withListing(String expression, Object... arguments) throws Exception {
        Path scripts = ROOT.resolve("relix-cli/src/main/resources/com/darkcollective/relix/cli/picture");
        String classes = Files.readString(scripts.resolve("dom.js")) + Files.readString(scripts.resolve("code.js"));
        return browser.evaluate("(() => {" + classes + "return " + expression + "})()", arguments);
    }

    private static void assertMarks(String language, String sample) throws Exception {
        List<String> tokens = Pattern.compile("«([^»]*)»")
                .matcher(sample)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(withListing(MARKS, sample, language)).isEqualTo(tokens);
    }

    private static void choose(int query) {
        browser.find("#queries option:nth-child(" + (query + 1) + ")").click();
    }

    /** Step 0 is the overview. */
    private static void chooseRule(int query, int step, String code) {
        choose(query);
        browser.evaluate("document.querySelectorAll('.stop')[arguments[0]].click()", step);
        browser.evaluate(
                "[...document.querySelectorAll('#choices button')].find(b => b.textContent.includes(arguments[0])).click()",
                code);
    }
}
