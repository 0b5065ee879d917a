package com.darkcollective.relix.cli.output;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes in UTF-8, whatever the locale. All output passes through here, and no control character in a line does. */
public final class Terminal {
    private static final String ERASE_LINE = "\r\u001B[K";

    private final Writer out;
    private final PrintWriter err;
    private final Device outDevice;
    private final Device errDevice;
    private final Secrets secrets = new Secrets();
    private boolean hasSection;
    private boolean showsStatus;
    private volatile boolean silent;

    /** Streams that lead to files or pipes. */
    public Terminal(OutputStream out, OutputStream err) {
        this(out, Device.FILE, err, Device.FILE);
    }

    public Terminal(OutputStream out, Device outDevice, OutputStream err, Device errDevice) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
        this.err = new PrintWriter(err, false, StandardCharsets.UTF_8);
        this.outDevice = outDevice;
        this.errDevice = errDevice;
    }

    /** What {@link #warn} masks. */
    public Secrets secrets() {
        return secrets;
    }

    public void print(List<String> lines) {
        print(lines.stream());
    }

    public void print(StyledText text) {
        write(text.render(outDevice, UnaryOperator.identity()));
        flush();
    }

    void print(Stream<String> lines) {
        lines.forEachOrdered(line -> write(Visible.text(line) + "\n"));
        flush();
    }

    /** Prints lines under a title, set apart from the section before. */
    public void section(String title, List<String> lines) {
        title(title);
        print(lines);
    }

    public void section(String title, StyledText text) {
        title(title);
        print(text);
    }

    private void title(String title) {
        StyledText text = beginSection() ? new StyledText() : new StyledText().line("");
        print(text.line(Style.HEADING, "-- " + title));
    }

    /** Whether the section that now begins is the first. */
    boolean beginSection() {
        boolean first = !hasSection;
        hasSection = true;
        return first;
    }

    /** Whether a person reads standard output as it is. */
    boolean isScreen() {
        return outDevice != Device.FILE;
    }

    /**
     * Prints a start and a text exactly. The caller has escaped what must not reach a screen.
     *
     * @throws IOException if the text cannot be read
     */
    void copy(String start, Reader text) throws IOException {
        write(start);
        char[] buffer = new char[1 << 13];
        for (int length = text.read(buffer); length >= 0; length = text.read(buffer)) {
            write(String.valueOf(buffer, 0, length));
        }
        flush();
    }

    /** Prints to standard error. */
    public void warn(List<String> lines) {
        warn(StyledText.plain(lines));
    }

    public void warn(StyledText text) {
        if (!silent) {
            err.append(text.render(errDevice, secrets::masked)).flush();
        }
    }

    boolean hasStatusLine() {
        return errDevice.obeysEscapeCodes();
    }

    /** Replaces the line that the cursor is on. The empty text erases it. */
    synchronized void status(String text) {
        if (text.isEmpty() ? showsStatus : !silent) {
            err.append(ERASE_LINE).append(Visible.text(text)).flush();
            showsStatus = !text.isEmpty();
        }
    }

    /** Erases the status line, and drops all further output. Any thread may call this. */
    public void silence() {
        silent = true;
        status("");
    }

    private void write(String text) {
        try {
            if (!silent) {
                out.write(text);
            }
        } catch (IOException e) {
            throw new OutputException(e);
        }
    }

    private void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw new OutputException(e);
        }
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
