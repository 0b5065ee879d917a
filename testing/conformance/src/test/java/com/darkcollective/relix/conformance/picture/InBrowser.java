package com.darkcollective.relix.conformance.picture;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.testkit.Corpus;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Tests of the page. All share one browser, and those of a class share the pages that they draw. */
abstract class InBrowser {
    static Browser browser;
    static Path folder;

    @RegisterExtension
    static final BeforeAllCallback START = context -> browser = context.getRoot()
            .getStore(Namespace.GLOBAL)
            .getOrComputeIfAbsent(Browser.class, unused -> new Browser(), Browser.class);

    private static final Map<List<String>, Path> PAGES = new HashMap<>();

    @BeforeAll
    static void useFolder(@TempDir Path temporary) {
        folder = temporary;
        PAGES.clear();
    }

    @AfterEach
    void nothingFailedOrWasLoaded() {
        assertThat(browser.console()).isEmpty();
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    static Path page(String... arguments) throws Exception {
        if (!PAGES.containsKey(List.of(arguments))) {
            PAGES.put(List.of(arguments), Programs.draw(folder, "html", arguments));
        }
        return PAGES.get(List.of(arguments));
    }

    static Path tpcds64() throws Exception {
        return page(
                "--from",
                "duckdb",
                "--schema",
                Corpus.require("tpcds/schema.sql").toString(),
                Corpus.require("tpcds/queries/q64.sql").toString());
    }

    static void open(String... arguments) throws Exception {
        browser.open(page(arguments));
    }

    static String background() {
        return browser.find("body").getCssValue("background-color");
    }

    /** The selected operator's text in the plan after, or else in the plan before. */
    static String selected() {
        List<String> forms = browser.texts("[aria-selected]");
        return forms.isEmpty() ? "" : forms.get(forms.size() - 1);
    }

    static void clickOperator(String pane, String text) {
        browser.find("#" + pane + " .box[aria-label*=\"" + text + "\"]").click();
    }
}
