package com.darkcollective.relix.cli.output;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Lines whose styles are kept apart from their text, so that no text can pass for an escape code. */
public final class StyledText {
    private record Span(Style style, String text, boolean endsLine) {}

    private final List<Span> spans = new ArrayList<>();

    static StyledText plain(List<String> lines) {
        StyledText text = new StyledText();
        lines.forEach(text::line);
        return text;
    }

    /** Adds to the current line. */
    public StyledText add(Style style, String text) {
        spans.add(new Span(style, text, false));
        return this;
    }

    /** Adds to the current line, and ends it. */
    public StyledText line(Style style, String text) {
        spans.add(new Span(style, text, true));
        return this;
    }

    public StyledText line(String text) {
        return line(Style.PLAIN, text);
    }

    /** What to send to a device. Each piece of text is censored, then made visible, then painted. */
    String render(Device device, UnaryOperator<String> censor) {
        StringBuilder rendered = new StringBuilder();
        for (Span span : spans) {
            rendered.append(span.style().paint(Visible.text(censor.apply(span.text())), device));
            if (span.endsLine()) {
                rendered.append('\n');
            }
        }
        return rendered.toString();
    }
}
