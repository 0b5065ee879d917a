package com.darkcollective.relix.conformance.picture;

import static com.darkcollective.relix.conformance.picture.Programs.example;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page of {@code --to html}, in Chromium. */
class PageTest extends InBrowser {
    private static final String OVERLAPS = """
            [...document.querySelectorAll('.pane')].flatMap(pane => {
              const cards = [...pane.querySelectorAll('.card')].map(card => card.getBoundingClientRect());
              return cards.filter((a, i) => cards.slice(0, i).some(b =>
                a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
            }).length""";

    private static final String TEXT_OUTSIDE_ITS_BOX = """
            [...document.querySelectorAll('.box text')].filter(text =>
              text.getBoundingClientRect().right > text.parentNode.querySelector('.card').getBoundingClientRect().right
            ).length""";

    private static final String OUT_OF_VIEW = """
            [...document.querySelectorAll(arguments[0])].filter(element => {
              const [a, b] = [element, element.closest('.viewport')].map(each => each.getBoundingClientRect());
              return a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom;
            }).length""";

    private static Path orders;

    @BeforeAll
    static void drawOrders() throws Exception {
        orders = page(example("orders.relix"));
    }

    @Test
    void drawsBothPlans() {
        browser.open(orders);
        assertThat(browser.texts("#before .caption"))
                .containsExactly("projection", "filter", "left outer join", "table", "table");
        assertThat(browser.texts("#after .caption"))
                .containsExactly("projection", "join", "filter", "table", "filter", "table");
    }

    @Test
    void showsWhatEachRuleChangedWithItsLawAndPlace() {
        browser.open(orders);
        browser.press("]");
        assertThat(browser.text(".heading")).contains("Pushdown", "Step 1 of");
        assertThat(browser.texts(".box:not(.kept)"))
                .containsExactly(
                        "left outer join ~ changed ⟕ Customers.id = Orders.customer",
                        "join ~ changed ⨝ Customers.id = Orders.customer");
        assertThat(browser.text("#detail")).contains("JOIN-004", "σ p (A ⟕ B) ≡ σ p (A ⨝ B)", "line 23:66");
        assertThat(browser.text("#source mark")).isEqualTo("⟕");

        browser.press("]");
        assertThat(browser.texts("#after .cited")).containsExactly("filter + added σ Orders.customer = 1");
        browser.press("[", "[");
        browser.find("#choices button:last-child").click();
        assertThat(browser.text("#detail")).contains("PROJ-004");
        assertThat(browser.texts("#after .cited")).containsExactly("table ~ changed Customers[id, name]");
    }

    @Test
    void givesTheReasonForADeclinedRewrite() throws Exception {
        open(example("loans.sql"));
        browser.find(".stop:nth-last-child(2)").click();
        assertThat(browser.text("#detail")).contains("SEL-007", "loans is an aggregate", "line 17:");
        assertThat(browser.texts("#after .cited")).singleElement().asString().endsWith("σ loans > 10");
    }

    @Test
    void givesTheSqlOrSaysWhyThereIsNone() throws Exception {
        String query =
                "CREATE TABLE t (a int, b int); SELECT x FROM t, LATERAL (SELECT max(random()) x FROM t u WHERE u.a < t.a) m";
        open("-e", query);
        browser.find(".stop:last-child").click();
        assertThat(browser.text("#sql .listing"))
                .isEqualTo(Files.readString(Programs.draw(folder, "postgresql", "-e", query))
                        .strip());
        assertThat(browser.copyBy("#copy")).isEqualTo(browser.text("#sql .listing"));
        browser.find("#dialects :nth-child(3)").click();
        assertThat(browser.text("#sql")).startsWith("No statement for SQLite").containsIgnoringCase("lateral");
        assertThat(browser.find("#copy").isEnabled()).isFalse();
    }

    @Test
    void switchesBetweenQueries() throws Exception {
        open(example("not-in.sql"), example("orders.relix"));
        browser.find("#queries").sendKeys(Keys.DOWN);
        assertThat(browser.text("#before")).contains("¬EXISTS @1", "o.customer = c.id");
        assertThat(browser.text("#source")).contains("NOT EXISTS");
        browser.find("#queries").sendKeys(Keys.DOWN);
        assertThat(browser.text("#before")).contains("Orders.amount > 100");
        assertThat(browser.text("#source")).contains("query {");
    }

    @Test
    void reachesEveryControlByTabAndShowsTheFocus() {
        browser.open(orders);
        List<String> reached = new ArrayList<>();
        long controls = (Long) browser.evaluate(
                "[...document.querySelectorAll('button, input, [tabindex]')].filter(e => e.checkVisibility()).length");
        for (int i = 0; i < controls; i++) {
            browser.press(Keys.TAB);
            reached.add(browser.focused().getAccessibleName());
            assertThat(browser.focused().getCssValue("outline-style"))
                    .as("%s", reached)
                    .isEqualTo("solid");
        }
        assertThat(reached)
                .doesNotHaveDuplicates()
                .doesNotContain("")
                .containsSubsequence("Dark theme", "Overview", "SQL", "Fit", "The plan before", "The plan after");
    }

    @Test
    void walksATreeByArrowsAndFollowsInTheOther() {
        browser.open(orders);
        browser.find("#after .viewport").sendKeys(Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.RIGHT, Keys.DOWN);
        assertThat(browser.texts("[aria-selected]")).containsExactly("table Orders", "table Orders");
        browser.press(Keys.UP, Keys.UP);
        assertThat(browser.text("#detail")).containsSubsequence("changed", "⟕ Customers.id", "⨝ Customers.id");
        browser.press(Keys.ESCAPE);
        assertThat(browser.texts("[aria-selected]")).isEmpty();
    }

    @Test
    void listsItsKeys() {
        browser.open(orders);
        browser.press("?");
        assertThat(browser.text("#keys")).contains("Next change");
        browser.press(Keys.ENTER);
        assertThat(browser.find("#keys").isDisplayed()).isFalse();
    }

    @Test
    void takesTheSystemsThemeUntilItIsSwitched() {
        browser.open(orders);
        String light = background();
        browser.setSystemTheme("dark");
        String dark = background();
        assertThat(dark).isNotEqualTo(light);
        browser.find("#theme").click();
        assertThat(background()).isEqualTo(light);
        browser.setSystemTheme("light");
        browser.press("t");
        assertThat(background()).isEqualTo(dark);
    }

    @Test
    void fitsANarrowWindow() {
        browser.open(orders);
        browser.resize(360, 700);
        for (int i = browser.texts(".stop").size(); i > 0; i--) {
            assertThat((Long) browser.evaluate("document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(360);
            browser.press("]");
        }
        assertThat(browser.text("#sql")).startsWith("SELECT");
    }

    @Test
    void keepsNamesAndLiteralsAsText() throws Exception {
        open(AwkwardText.write(folder));
        assertThat(browser.text("h1")).endsWith(AwkwardText.FILE);
        assertThat((String) browser.evaluate("document.title")).contains(AwkwardText.FILE);
        assertThat(String.join("", browser.texts("#after .box"))).contains(AwkwardText.TABLE, AwkwardText.LITERAL);
        assertThat(browser.text("#source")).contains("</noscript><img src=x> \\u202E\\u001B");
        browser.press("]");
        assertThat(browser.text("#detail")).contains(AwkwardText.LITERAL);
        browser.find(".stop:last-child").click();
        assertThat(browser.text("#sql")).contains(AwkwardText.TABLE, AwkwardText.LITERAL);
        assertThat(browser.texts("img, i")).isEmpty();
        assertThat(browser.texts("script")).hasSize(2);
    }

    @Test
    void drawsADeepPlanAndExplainsADeeperOne() throws Exception {
        open(nested(2_000), nested(2_500));
        assertThat(browser.texts("#before .box")).hasSize(4_001);
        browser.press("0");
        assertThat(browser.evaluate(OUT_OF_VIEW, ".card")).isEqualTo(0L);
        browser.find("#queries").sendKeys(Keys.DOWN);
        assertThat(browser.text("#undrawn")).contains("5,001 operators", "--to dot");
        browser.find("#next").click();
        assertThat(browser.text("#detail")).contains("DIST-001");
    }

    @Test
    void staysUsableOnTpcds64() throws Exception {
        browser.open(tpcds64());
        assertThat(browser.evaluate(OUT_OF_VIEW, ".card")).isNotEqualTo(0L);
        browser.drag("#after .viewport", 0, -100);
        assertThat(scrolled()).isEqualTo(100);
        browser.pressWithShift(Keys.DOWN);
        assertThat(scrolled()).isGreaterThan(100);

        browser.press("/", "hd1.hd_income_band_sk");
        browser.press(Keys.ESCAPE);
        assertThat(browser.evaluate(OUT_OF_VIEW, "[aria-selected]")).isEqualTo(0L);
        assertThat(browser.texts("[aria-selected]")).singleElement().asString().endsWith("…");
        assertThat(browser.text("#detail pre").lines()).hasSizeGreaterThan(20).noneMatch(line -> line.contains("…"));

        for (int i = browser.texts(".stop").size(); i > 1; i--) {
            browser.press("1");
            assertThat(browser.evaluate(OVERLAPS)).isEqualTo(0L);
            assertThat(browser.evaluate(TEXT_OUTSIDE_ITS_BOX)).isEqualTo(0L);
            browser.press("0");
            assertThat(browser.evaluate(OUT_OF_VIEW, ".card")).isEqualTo(0L);
            browser.press("]");
        }
    }

    private static String nested(int pairs) throws Exception {
        String query = "table t (a: INTEGER); query { " + "δ (λ 9 (".repeat(pairs) + "t" + "))".repeat(pairs) + " }";
        return Files.writeString(folder.resolve(pairs + ".relix"), query).toString();
    }

    private static int scrolled() {
        return ((Number) browser.evaluate("document.querySelector('#after .viewport').scrollTop")).intValue();
    }
}
