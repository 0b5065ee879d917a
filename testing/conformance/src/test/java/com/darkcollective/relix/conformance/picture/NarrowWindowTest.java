package com.darkcollective.relix.conformance.picture;

import static com.darkcollective.relix.conformance.picture.Programs.example;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** In a window of 400 by 800 pixels, what the reader asks for is seen without scrolling. */
class NarrowWindowTest extends InBrowser {
    @BeforeEach
    void openLoans() throws Exception {
        browser.open(page(example("loans.sql")), 400, 800);
    }

    @Test
    void showsTheLawOfAStepOrOfAChosenRule() {
        browser.find(".choice:nth-child(2)").click();
        assertThat(browser.text("#detail")).contains("SEL-007");
        assertThat(browser.sees(".law")).isTrue();
        browser.press("]");
        assertThat(browser.text("#detail")).contains("SEL-001");
        assertThat(browser.sees(".law")).isTrue();
        browser.find("#source-tab").click();
        assertThat(browser.sees("#source mark")).isTrue();
    }

    @Test
    void showsTheTextOfAClickedOperator() {
        browser.find("#show-before").click();
        clickOperator("before", "aggregation");
        assertThat(browser.text("#detail pre")).startsWith("γ br.town");
        assertThat(browser.sees("#detail pre")).isTrue();
    }

    @Test
    void followsEachChangeIntoItsPlan() {
        browser.press("]");
        for (int i = 0; i < 6; i++) {
            browser.press("n");
            String pane = selected().contains("removed") ? "#before" : "#after";
            assertThat(browser.sees(pane + " [aria-selected] .card"))
                    .as(selected())
                    .isTrue();
            assertThat(browser.sees("#detail pre")).isTrue();
        }
    }

    @Test
    void staysPutOnTheNextStepInAWindowThatMustScroll() {
        browser.resize(700, 360);
        browser.evaluate("scrollTo(0, 200)");
        browser.press("]", "]");
        assertThat(browser.evaluate("scrollY")).isEqualTo(200L);
    }

    @Test
    void showsEveryStep() throws Exception {
        browser.open(tpcds64(), 400, 800);
        assertThat(browser.texts(".stop")).hasSizeGreaterThan(8);
        assertThat(browser.sees(".stop:first-child")).isTrue();
        assertThat(browser.sees(".stop:last-child")).isTrue();
    }

    @Test
    void tellsLongTitlesApart() throws Exception {
        Path reports = Files.createDirectories(folder.resolve("monthly-reports-of-the-lending-department"));
        Path north = Files.copy(Path.of(example("loans.sql")), reports.resolve("loans-by-branch-north.sql"));
        Path south = Files.copy(north, reports.resolve("loans-by-branch-south.sql"));
        browser.open(page(north.toString(), south.toString()), 400, 800);
        assertThat(browser.texts("option")).containsExactly("loans-by-branch-north.sql", "loans-by-branch-south.sql");
        browser.find("#queries").sendKeys(Keys.DOWN);
        assertThat(browser.text("h1")).endsWith("south.sql");
        assertThat(browser.sees("h1")).isTrue();
    }
}
