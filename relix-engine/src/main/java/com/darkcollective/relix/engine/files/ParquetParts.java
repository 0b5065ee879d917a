package com.darkcollective.relix.engine.files;

import com.darkcollective.relix.engine.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which files make up a Parquet table. In a folder that is every file, whatever its name and depth. */
final class ParquetParts {
    /** Writers keep unfinished work and notes under names that start with a dot or an underscore. */
    private static final Pattern NO_PART =
            Pattern.compile("(?is)\\..*|_[^=]*|readme(\\.md|\\.txt)?|thumbs\\.db|desktop\\.ini");

    /** A source's folder may hold trees that are no tables, and only so much of each is searched. */
    private static final int FILES_SEARCHED = 1_000;

    private ParquetParts() {}

    static boolean isNamedParquet(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".parquet");
    }

    static boolean isParquet(Path file) throws IOException {
        if (isNamedParquet(file) || !Files.isRegularFile(file)) {
            return isNamedParquet(file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(5), StandardCharsets.ISO_8859_1).matches("PAR1\\p{Cntrl}");
        }
    }

    /** Whether a folder holds a part. One that cannot be searched may, and reading it will tell why not. */
    static boolean areIn(Path folder) {
        try {
            for (Path file :
                    NO_PART.matcher(name(folder)).matches() ? List.<Path>of() : files(folder, FILES_SEARCHED)) {
                if (isParquet(file)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            return true;
        }
    }

    static List<Path> of(Path table) throws IOException {
        if (!Files.isDirectory(table)) {
            return List.of(table);
        }
        List<Path> parts = files(table, Integer.MAX_VALUE);
        Set<Path> folders = new LinkedHashSet<>(List.of(table));
        for (Path part : parts) {
            Path folder = part.getParent();
            while (folder != null && folders.add(folder)) {
                folder = folder.getParent();
            }
        }
        for (Path folder : folders) {
            refuseTableFormat(folder);
        }
        for (Path part : parts) {
            if (!isParquet(part)) {
                throw new SourceException("'" + part + "' lies among the parts of a Parquet table, but is not Parquet;"
                        + " move it, or start its name with _");
            }
        }
        if (parts.isEmpty()) {
            throw new SourceException("'" + table + "' holds no Parquet file");
        }
        return parts;
    }

    /** Where a log says which files count, the folder also holds rows that were removed or never committed. */
    static void refuseTableFormat(Path folder) throws IOException {
        Path real = folder.toRealPath();
        String format = tableFormat(real);
        if (format != null) {
            throw new SourceException("'" + folder + "' is " + format
                    + ", whose log relix does not read; export its present rows to plain Parquet");
        }
        Path above = real.getParent();
        if (above != null && name(real).matches("data|.*=.*")) {
            refuseTableFormat(above);
        }
    }

    private static @Nullable String tableFormat(Path folder) throws IOException {
        if (Files.isDirectory(folder.resolve("_delta_log"))) {
            return "a Delta Lake table";
        }
        if (Files.isDirectory(folder.resolve(".hoodie"))) {
            return "a Hudi table";
        }
        if (Files.isDirectory(folder.resolve("_spark_metadata"))) {
            return "the output of a Spark stream";
        }
        Path metadata = folder.resolve("metadata");
        return Files.isDirectory(metadata)
                        && files(metadata, Integer.MAX_VALUE).stream()
                                .anyMatch(file -> name(file).contains(".metadata.json"))
                ? "an Iceberg table"
                : null;
    }

    /** An empty file is a marker, unless it is named like a part. */
    private static List<Path> files(Path root, int most) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return !folder.equals(root) && NO_PART.matcher(name(folder)).matches()
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!NO_PART.matcher(name(file)).matches() && (attributes.size() > 0 || isNamedParquet(file))) {
                    files.add(file);
                }
                return files.size() < most ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
            }
        });
        Collections.sort(files);
        return files;
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
