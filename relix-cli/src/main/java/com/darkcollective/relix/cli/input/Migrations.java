package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.ast.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a folder of migrations in the order in which its tool applies them, and without the parts that undo them. */
final class Migrations {
    /** Flyway's undo files, and the down files of golang-migrate, Diesel, SQLx and Sqitch. */
    private static final Pattern UNDOES = Pattern.compile(
            "(?:.*/)?(?:U[\\d._]+__[^/]*|(?:[^/]*[._-])?(?:down|undo|rollback)\\.sql|(?:revert|verify)/.*)");

    /** Flyway's, which are ordered by version in whichever folder they stand. */
    private static final Pattern VERSIONED = Pattern.compile("[VB]([\\d._]+)__.*");

    /** The lines with which dbmate, goose and sql-migrate start a part. */
    private static final Pattern PART =
            Pattern.compile("(?im)^--\\s*(?:migrate:|\\+goose\\s+|\\+migrate\\s+)(up|down)\\b");

    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int WIDEST_NUMBER = 30;

    private Migrations() {}

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve("."))) {
            return all.map(Path::normalize)
                    .filter(path ->
                            Files.isRegularFile(path) && name(path, folder).endsWith(".sql"))
                    .filter(path -> !UNDOES.matcher(name(path, folder)).matches())
                    .sorted(Comparator.comparing(path -> rank(path, folder)))
                    .toList();
        }
    }

    private static String name(Path file, Path folder) {
        return folder.toAbsolutePath()
                .normalize()
                .relativize(file.toAbsolutePath().normalize())
                .toString()
                .replace('\\', '/');
    }

    /** Numbers compare by value, and Flyway's repeatable migrations come last. */
    private static String rank(Path file, Path folder) {
        String own = file.getFileName().toString();
        Matcher versioned = VERSIONED.matcher(own);
        String key = versioned.matches() ? versioned.group(1).replace('_', '.') : name(file, folder);
        return (own.startsWith("R__") ? "1" : "0")
                + DIGITS.matcher(key)
                        .replaceAll(number -> "0"
                                        .repeat(Math.max(
                                                0,
                                                WIDEST_NUMBER - number.group().length()))
                                + number.group());
    }

    /** A text with its down parts blanked, so that every place in it stays where it was. */
    static SourceText upwards(SourceText source) {
        Matcher part = PART.matcher(source.text());
        StringBuilder kept = new StringBuilder();
        boolean down = false;
        while (part.find()) {
            append(kept, source.text().substring(kept.length(), part.start()), down);
            down = part.group(1).equalsIgnoreCase("down");
        }
        if (kept.isEmpty() && !down) {
            return source;
        }
        append(kept, source.text().substring(kept.length()), down);
        return new SourceText(source.name(), kept.toString());
    }

    private static void append(StringBuilder kept, String text, boolean blanked) {
        text.chars().forEach(c -> kept.append(blanked && c != '\n' ? ' ' : (char) c));
    }
}
