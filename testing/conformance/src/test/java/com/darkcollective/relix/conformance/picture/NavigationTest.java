package com.darkcollective.relix.conformance.picture;

import static com.darkcollective.relix.conformance.picture.Programs.example;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** Getting about the page: its keys, its search, and the browser's Back and reload. */
class NavigationTest extends InBrowser {
    @BeforeEach
    void openThreeQueries() throws Exception {
        browser.open(page(example("loans.sql"), example("not-in.sql")), 1280, 800);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void comesBackToTheQueryStepThemeAndDialect(boolean byReload) {
        Runnable comeBack = byReload ? browser::reload : browser::leaveAndComeBack;
        String light = background();
        browser.find("#queries").sendKeys(Keys.DOWN, Keys.DOWN, "]", "t");
        comeBack.run();
        assertThat(browser.text("h1")).endsWith("query 2");
        assertThat(browser.texts("option:checked")).containsExactly("not-in.sql, query 2");
        assertThat(browser.text("#before")).contains("¬EXISTS @1");
        assertThat(browser.text(".heading")).contains("Step 1 of");
        assertThat(background()).isNotEqualTo(light);

        browser.find(".stop:last-child").click();
        browser.find("#dialects :last-child").click();
        comeBack.run();
        assertThat(browser.text("#dialects [aria-current]")).isEqualTo("MySQL");
        assertThat(browser.copyBy("#copy")).contains("NOT EXISTS");
    }

    @Test
    void followsAnEditedAddressAndPassesOverWhatThePageLacks() {
        goTo("query=2&step=sql");
        assertThat(browser.text("#sql")).contains("FROM customer");
        goTo("query=9&step=99&theme=sepia");
        assertThat(browser.text("h1")).endsWith("loans.sql");
        assertThat(browser.text("#heading")).isEqualTo("Overview");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"#queries", "#theme", ".stop", "#fit", "#before .viewport", ".choice", "#detail", "#source"})
    void takesEveryKeyWhereverTheFocusIs(String focus) {
        String light = background();
        pressIn(focus, "]");
        assertThat(browser.text(".heading")).contains("Step 1 of");
        pressIn(focus, "n");
        assertThat(selected()).endsWith("σ loans > 10");
        pressIn(focus, Keys.ESCAPE);
        assertThat(selected()).isEmpty();
        pressIn(focus, "p");
        assertThat(selected()).contains("b.published ≥ 1950");
        pressIn(focus, "1+--");
        assertThat(browser.text("#zoom")).isEqualTo("80%");
        pressIn(focus, "0t[");
        assertThat(browser.text("#zoom")).isNotEqualTo("80%");
        assertThat(background()).isNotEqualTo(light);
        assertThat(browser.text("#heading")).isEqualTo("Overview");
        pressIn(focus, "/");
        assertThat(browser.focused()).isEqualTo(browser.find("#search"));
        pressIn(focus, "?");
        assertThat(browser.sees("#keys")).isTrue();
        assertThat(browser.text("h1")).endsWith("loans.sql");
    }

    @Test
    void takesAKeyThatIsTriedWhileItsListIsOpen() {
        browser.press("?", "]");
        assertThat(browser.sees("#keys")).isFalse();
        assertThat(browser.text(".heading")).contains("Step 1 of");
        browser.press("n", "?", Keys.ESCAPE);
        assertThat(browser.sees("#keys")).isFalse();
        assertThat(selected()).isNotEmpty();
    }

    @Test
    void walksOnByArrowsFromAChange() {
        browser.find(".stop").click();
        browser.press("]", "n", Keys.DOWN);
        assertThat(selected()).startsWith("aggregation");
        browser.press(Keys.ESCAPE);
        browser.find("#next-change").click();
        browser.press(Keys.DOWN);
        assertThat(selected()).startsWith("aggregation");
    }

    @Test
    void goesToTheChangeNextToTheClickedOperator() {
        browser.press("]");
        clickOperator("after", "loan AS l");
        browser.press("n");
        assertThat(selected()).contains("added", "b.published ≥ 1950");
        clickOperator("before", "loan AS l");
        browser.press("p");
        assertThat(selected()).isEqualTo("filter + added σ br.id = 7");
        clickOperator("after", "aggregation");
        browser.press("n");
        assertThat(selected()).startsWith("filter − removed");
    }

    @Test
    void movesThroughTheFiringsByArrows() {
        browser.press("]");
        browser.find("#detail").sendKeys(Keys.DOWN);
        assertThat(browser.text(".firing[aria-current]")).startsWith("split loans > 10");
        browser.press(Keys.DOWN, Keys.ESCAPE);
        assertThat(browser.text(".firing[aria-current]")).startsWith("split br.id = l.branch_id");
        browser.press(Keys.UP);
        assertThat(browser.text(".firing[aria-current]")).startsWith("split loans > 10");
    }

    @Test
    void findsATableFirstAndThenWhatNamesIt() {
        browser.press("/", "BOOK");
        assertThat(selected()).startsWith("table").contains("AS b");
        assertThat(browser.text("#matches")).isEqualTo("1 of 4");
        browser.press(Keys.ENTER);
        assertThat(selected()).contains("l.book_id = b.id");
        browser.pressWithShift(Keys.ENTER);
        assertThat(selected()).startsWith("table");

        pressIn("#next", "]");
        assertThat(browser.texts("#after .found"))
                .containsExactly("join ~ changed ⨝ l.book_id = b.id", "table book AS b");
        browser.press("/", "count(*)");
        assertThat(selected()).startsWith("aggregation");
        browser.press("/", "[nt]");
        assertThat(browser.text("#matches")).isEqualTo("None");
        assertThat(browser.text(".heading")).contains("Step 1 of");

        browser.press("/", "published", Keys.ESCAPE, Keys.DOWN);
        assertThat(browser.texts(".found")).isEmpty();
        assertThat(selected()).isNotEmpty().doesNotContain("published");
    }

    @Test
    void namesEachRuleInFull() {
        browser.press("]");
        for (String list : new String[] {".stop[aria-current]", ".choice"}) {
            assertThat(browser.text(list)).contains("Split a conjunction, so that its parts move separately SEL-001");
            assertThat(browser.sees(list + " .text")).isTrue();
        }
    }

    @Test
    void doesNotCallAJoinOrderChosenThatOnlyLostItsProducts() {
        assertThat(browser.texts(".join-order > *")).containsExactly("Join order, unchanged", "(br ⨝ l) ⨝ b");
    }

    private static void pressIn(String selector, CharSequence keys) {
        browser.evaluate("document.querySelector(arguments[0]).focus()", selector);
        browser.press(keys);
    }

    private static void goTo(String fragment) {
        browser.evaluate(
                "new Promise(done => { addEventListener('hashchange', () => done()); location.hash = arguments[0]; })",
                fragment);
    }
}
