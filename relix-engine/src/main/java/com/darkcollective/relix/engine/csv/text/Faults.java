package com.darkcollective.relix.engine.csv.text;

import com.darkcollective.relix.engine.SourceException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Words the errors about one file. */
public record Faults(Path file) {
    private static final int LONGEST_SHOWN = 60;

    public SourceException of(String problem) {
        return new SourceException(file + ": " + problem);
    }

    public SourceException at(long line, String problem) {
        return new SourceException(file + ", line " + line + ": " + problem);
    }

    /** A fault that the given settings of the options would settle. */
    public SourceException at(long line, String problem, String settings) {
        return at(line, problem + "; give the CSV option " + settings);
    }

    public SourceException unreadable(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return of("there is no such file");
        }
        return of("cannot be read: "
                + (cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage()));
    }

    /** A file's text as a message shows it: quoted, short, and without control characters. */
    public static String shown(String text) {
        StringBuilder shown = new StringBuilder("'");
        text.codePoints().limit(LONGEST_SHOWN).forEach(c -> {
            if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
                shown.append(c == '\t' ? "\\t" : String.format("\\u%04x", c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return shown + (text.codePointCount(0, text.length()) > LONGEST_SHOWN ? "...'" : "'");
    }
}
