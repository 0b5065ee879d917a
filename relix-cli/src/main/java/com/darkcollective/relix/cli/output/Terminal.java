package com.darkcollective.relix.cli.output;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes lines in UTF-8, whatever the locale. All output passes through here, and no control character does. */
public final class Terminal {
    private final Writer out;
    private final PrintWriter err;
    private boolean hasSection;

    public Terminal(OutputStream out, OutputStream err) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        this.err = new PrintWriter(err, false, StandardCharsets.UTF_8);
    }

    public void print(List<String> lines) {
        try {
            for (String line : lines) {
                out.append(Visible.text(line)).append('\n');
            }
            out.flush();
        } catch (IOException e) {
            throw new OutputException(e);
        }
    }

    /** Prints lines under a title, set apart from the section before. */
    public void section(String title, List<String> lines) {
        print(hasSection ? List.of("", "-- " + title) : List.of("-- " + title));
        print(lines);
        hasSection = true;
    }

    /** Prints to standard error. */
    public void warn(List<String> lines) {
        lines.forEach(line -> err.append(Visible.text(line)).append('\n'));
        err.flush();
    }

    /** Standard output takes no more. */
    public static final class OutputException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        OutputException(IOException cause) {
            super(cause.getMessage(), cause);
        }

        /** Whether the reader left, as {@code head} does, which calls for no message. */
        public boolean isBrokenPipe() {
            return "Broken pipe".equals(getMessage());
        }
    }
}
