package com.darkcollective.relix.release.manual;

import com.darkcollective.relix.ast.internal.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual. */
record Page(Path file, String text) {
    static final Path ROOT = Path.of(System.getProperty("relix.root")).toAbsolutePath();

    private static final Pattern FENCE =
            Pattern.compile("(?:<!-- given ([^\n]*) -->\n)?^```(\\w*)\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Set<String> OUTPUT_LANGUAGES = Set.of("", "text", "sql", "json");

    /**
     * A fenced block.
     *
     * @param given the variables that it takes for granted, from a comment above it, or null
     * @param output the block right after it, or null if there is none that could be its output
     */
    record Block(String place, String language, String code, String given, String output) {
        @Override
        public String toString() {
            return place;
        }
    }

    static List<Page> all() {
        return Lists.concat(under(ROOT.resolve("README.md")), under(ROOT.resolve("docs")));
    }

    /** The Java of the manuals of earlier releases, without its output, which may change. */
    static List<Page> released() {
        return under(ROOT.resolve("testing/release/stored"));
    }

    private static List<Page> under(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            List<Page> pages = new ArrayList<>();
            for (Path file : files.sorted().toList()) {
                if (file.toString().endsWith(".md")) {
                    pages.add(new Page(file, Files.readString(file)));
                }
            }
            return pages;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        Matcher fence = FENCE.matcher(text);
        while (fence.find()) {
            Matcher next = FENCE.matcher(text);
            boolean isOutput = next.find(fence.end())
                    && text.substring(fence.end(), next.start()).isBlank()
                    && OUTPUT_LANGUAGES.contains(next.group(2));
            String place =
                    this + ":" + text.substring(0, fence.start(3)).lines().count();
            blocks.add(
                    new Block(place, fence.group(2), fence.group(3), fence.group(1), isOutput ? next.group(3) : null));
        }
        return blocks;
    }

    /** The text outside blocks and code spans. */
    String prose() {
        return FENCE.matcher(text).replaceAll("").replaceAll("`[^`\n]*`", "");
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }
}
