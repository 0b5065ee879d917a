package com.darkcollective.relix.engine.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * Text that is cheap to get, and changes whenever a table's description may have.
 *
 * @param schema stands for what is declared, and is checked whenever its source is read
 * @param contents stands for the rows, where the description depends on them. It is checked only when this table is read.
 */
public record Stamp(String schema, String contents) {
    /** That of a table which has gone, or whose source cannot tell. */
    public static final Stamp NONE = new Stamp("", "");

    /** What changes when a file is written, replaced, made or removed. */
    public static String of(Path file) {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            return facts.size() == 0
                    ? ""
                    : file + " " + facts.fileKey() + " " + facts.size() + " " + facts.lastModifiedTime();
        } catch (IOException absent) {
            return "";
        }
    }
}
