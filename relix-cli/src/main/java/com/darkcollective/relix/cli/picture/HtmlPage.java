package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.notation.TreePrinter;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers queries into one page. Their text enters it in two ways only: as JSON, from which the script makes text
 * nodes, and escaped, for a reader whose browser runs no script.
 */
public final class HtmlPage implements Picture {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int LONGEST_INPUT = 500_000;

    private final List<String> titles = new ArrayList<>();
    private final List<String> queries = new ArrayList<>();
    private final List<String> plainTexts = new ArrayList<>();
    private @Nullable SourceText lastInput;

    @Override
    public void add(Subject subject) {
        String title = subject.title();
        OptimizationResult result = subject.result();
        SourceLocation start = result.original().location();
        SourceText input = start.isKnown() && start.source().text().length() <= LONGEST_INPUT ? start.source() : null;
        String data = data(subject, input);
        String plainText = plainText(title, result);
        titles.add(title);
        queries.add(data);
        plainTexts.add(plainText);
        lastInput = input;
    }

    @Override
    public List<String> lines() {
        if (titles.isEmpty()) {
            return List.of();
        }
        String title = titles.get(0) + (titles.size() == 1 ? "" : " and " + (titles.size() - 1) + " more");
        return Template.fill(escaped(title), "[" + String.join(",\n", queries) + "]", String.join("\n", plainTexts))
                .lines()
                .toList();
    }

    private String data(Subject subject, @Nullable SourceText input) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("title", subject.title());
            if (input != lastInput || input == null) { // Without the field, a query shares the input of the one before.
                json.writeStringField("input", input == null ? null : input.text());
            }
            new QueryData(subject, input, json).writeFields();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().replace("<", "\\u003C"); // Nothing else can end a script element, or keep it open.
    }

    private static String plainText(String title, OptimizationResult result) {
        String trees = QueryData.canDraw(result)
                ? "Before\n" + TreePrinter.print(result.original()) + "\n\nAfter\n" + TreePrinter.print(result.plan())
                : "The plan is too large for this page.";
        return "<h2>" + escaped(title) + "</h2>\n<pre>" + escaped(trees) + "</pre>";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
