package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.cli.picture.Picture.Subject;
import com.darkcollective.relix.optimizer.DeclinedRewrite;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.OptimizationStep;
import com.darkcollective.relix.optimizer.RuleFiring;
import com.darkcollective.relix.sql.SqlDialect;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the page's script is told about one query. What would swamp a browser is left out, and the page says so. */
final class QueryData {
    private static final int MOST_OPERATORS = 5_000;

    /** Of all the steps' plans together, with their expressions. */
    private static final int MOST_NODES_IN_STEPS = 500_000;

    private static final int MOST_LISTED = 500;

    private final Subject subject;
    private final OptimizationResult result;
    private final @Nullable SourceText input;
    private final JsonGenerator json;
    private final Drawings drawings = new Drawings();
    private final Places places = new Places();

    /** {@code input} is the text that the page shows beside the plans. */
    QueryData(Subject subject, @Nullable SourceText input, JsonGenerator json) {
        this.subject = subject;
        this.result = subject.result();
        this.input = input;
        this.json = json;
    }

    static boolean canDraw(OptimizationResult result) {
        return operators(result.original(), result.plan()) <= MOST_OPERATORS;
    }

    void writeFields() throws IOException {
        String undrawn = canDraw(result)
                ? null
                : String.format(
                        Locale.ROOT,
                        "The plan has %,d operators, and the page draws at most %,d. --to tree and --to dot take any size.",
                        operators(result.original(), result.plan()),
                        MOST_OPERATORS);
        json.writeNumberField("place", places.cite(result.original().location()));
        json.writeObjectFieldStart("whole");
        change(result.original(), result.plan(), undrawn);
        json.writeEndObject();
        steps(undrawn);
        declined();
        drawings.writeContents(places, json);
        places.write(input, json);
        statements();
    }

    private void steps(@Nullable String undrawn) throws IOException {
        long nodes = 0;
        json.writeArrayFieldStart("steps");
        for (OptimizationStep step : result.steps()) {
            nodes += step.after().size();
            json.writeStartObject();
            json.writeStringField("phase", step.phase().toString());
            change(
                    step.before(),
                    step.after(),
                    undrawn == null
                                    && (nodes > MOST_NODES_IN_STEPS
                                            || operators(step.before(), step.after()) > MOST_OPERATORS)
                            ? "The plan is too large to draw at every step. The overview has its first and last form."
                            : undrawn);
            rules(step.firings());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void change(RelNode before, RelNode after, @Nullable String undrawn) throws IOException {
        if (undrawn == null) {
            json.writeFieldName("change");
            drawings.writeChange(before, after, json);
        } else {
            json.writeStringField("undrawn", undrawn);
        }
    }

    private void rules(List<RuleFiring> firings) throws IOException {
        Map<String, List<RuleFiring>> byCode = firings.stream()
                .collect(Collectors.groupingBy(RuleFiring::code, LinkedHashMap::new, Collectors.toList()));
        json.writeArrayFieldStart("rules");
        for (Map.Entry<String, List<RuleFiring>> rule : byCode.entrySet()) {
            json.writeStartObject();
            code(rule.getKey());
            json.writeNumberField("count", rule.getValue().size());
            json.writeArrayFieldStart("firings");
            for (RuleFiring firing : listed(rule.getValue())) {
                json.writeStartObject();
                json.writeStringField("detail", firing.detail());
                json.writeNumberField("place", places.cite(firing.location()));
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void declined() throws IOException {
        json.writeNumberField("declinedCount", result.declined().size());
        json.writeArrayFieldStart("declined");
        for (DeclinedRewrite rewrite : listed(result.declined())) {
            json.writeStartObject();
            code(rewrite.code());
            json.writeStringField("subject", rewrite.subject());
            json.writeStringField("reason", rewrite.reason());
            json.writeNumberField("place", places.cite(rewrite.location()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void statements() throws IOException {
        json.writeStringField("dialect", subject.dialect().name().toLowerCase(Locale.ROOT));
        json.writeArrayFieldStart("statements");
        for (SqlDialect dialect : SqlDialect.values()) {
            Statement statement = Statement.of(subject, dialect);
            json.writeStartObject();
            json.writeStringField("dialect", statement.dialect());
            json.writeStringField("text", statement.text());
            json.writeArrayFieldStart("notes");
            for (String note : statement.notes()) {
                json.writeString(note);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void code(String code) throws IOException {
        Optional<OptimizationCode> known = OptimizationCode.parse(code);
        json.writeStringField("code", code);
        json.writeStringField("summary", known.map(OptimizationCode::summary).orElse(""));
        json.writeStringField("law", known.map(OptimizationCode::law).orElse(""));
    }

    private static <T> List<T> listed(List<T> all) {
        return all.subList(0, Math.min(all.size(), MOST_LISTED));
    }

    private static long operators(RelNode before, RelNode after) {
        return Math.max(operators(before), operators(after));
    }

    private static long operators(RelNode plan) {
        return Parts.list(plan, RelNode::children).stream()
                .filter(RelNode.class::isInstance)
                .count();
    }
}
