package com.darkcollective.relix.release.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    @ParameterizedTest
    @MethodSource("com.darkcollective.relix.release.manual.Page#all")
    void everyLinkLeadsSomewhere(Page page) throws IOException {
        Matcher link = LINK.matcher(page.prose());
        while (link.find()) {
            Path target = link.group(1).isEmpty() ? page.file() : page.file().resolveSibling(link.group(1));
            assertThat(target).as("a link in %s", page).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as("a link in %s", page).contains(link.group(2));
            }
        }
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        String readme = Files.readString(Page.ROOT.resolve("README.md"));
        assertThat(Page.all())
                .filteredOn(page -> page.file().getParent().endsWith("docs"))
                .isNotEmpty()
                .allSatisfy(page -> assertThat(readme)
                        .contains("| [%1$s](docs/%1$s) |".formatted(page.file().getFileName())));
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\p{L}\\p{N} -]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }
}
