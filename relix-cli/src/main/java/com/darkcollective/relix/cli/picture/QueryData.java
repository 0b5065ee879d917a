package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.cli.input.Language;
import com.darkcollective.relix.cli.output.Json;
import com.darkcollective.relix.cli.picture.Picture.Subject;
import com.darkcollective.relix.optimizer.DeclinedRewrite;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.OptimizationStep;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.RuleFiring;
import com.darkcollective.relix.sql.SqlDialect;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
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

    /** From the first plan to the last, unless they are too large to draw. */
    private final @Nullable Change whole;

    /** {@code input} is the text that the page shows beside the plans. */
    QueryData(Subject subject, @Nullable SourceText input, JsonGenerator json) {
        this.subject = subject;
        this.result = subject.result();
        this.input = input;
        this.json = json;
        this.whole = canDraw(result) ? drawings.change(result.original(), result.plan()) : null;
    }

    static boolean canDraw(OptimizationResult result) {
        return operators(result.original(), result.plan()) <= MOST_OPERATORS;
    }

    void writeFields() throws IOException {
        Execution execution = Execution.of(subject);
        json.writeStringField("language", subject.language() == Language.ALGEBRA ? "algebra" : "sql");
        json.writeNumberField("place", places.number(result.original().location()));
        overview(execution);
        steps();
        json.writeNumberField("declinedCount", result.declined().size());
        declined(result.declined(), whole);
        statements();
        if (execution != null) {
            execution.write(json);
        }
        drawings.writeContents(places, json);
        places.write(input, json);
    }

    private void overview(@Nullable Execution execution) throws IOException {
        json.writeObjectFieldStart("whole");
        change(whole, whole == null || execution == null ? List.of() : execution.sources(whole.after));
        if (whole != null) {
            joinOrder(whole);
        }
        json.writeEndObject();
    }

    private void steps() throws IOException {
        long nodes = 0;
        json.writeArrayFieldStart("steps");
        for (OptimizationStep step : result.steps()) {
            nodes += step.after().size();
            Change change = whole != null
                            && nodes <= MOST_NODES_IN_STEPS
                            && operators(step.before(), step.after()) <= MOST_OPERATORS
                    ? drawings.change(step.before(), step.after())
                    : null;
            json.writeStartObject();
            json.writeStringField("phase", step.phase().toString());
            change(change, List.of());
            if (change != null && step.phase() == Phase.JOINS) {
                joinOrder(change);
            }
            rules(step.firings(), footprints(change, step.firings()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void change(@Nullable Change change, List<String> sources) throws IOException {
        if (change != null) {
            json.writeFieldName("change");
            drawings.write(change, sources, json);
        } else if (whole != null) {
            json.writeStringField(
                    "undrawn",
                    "The plan is too large to draw at every step. The overview has its first and last form.");
        } else {
            json.writeStringField(
                    "undrawn",
                    String.format(
                            Locale.ROOT,
                            "The plan has %,d operators, and the page draws at most %,d. --to tree and --to dot take any size.",
                            operators(result.original(), result.plan()),
                            MOST_OPERATORS));
        }
    }

    private void joinOrder(Change change) throws IOException {
        List<String> after = JoinOrder.of(change.after);
        if (!after.isEmpty()) {
            json.writeObjectFieldStart("joinOrder");
            Json.strings("before", JoinOrder.of(change.before), json);
            Json.strings("after", after, json);
            json.writeEndObject();
        }
    }

    /** What to outline for a firing, by the name of its field: in its own step and in the overview, where they are drawn. */
    private Function<RuleFiring, Map<String, Footprint>> footprints(@Nullable Change step, List<RuleFiring> firings) {
        if (whole == null) {
            return firing -> Map.of();
        }
        Function<RuleFiring, Footprint> atItsPlace = firing -> Footprint.at(Place.of(firing.location()), whole);
        if (step == null) {
            return firing -> Map.of("overview", atItsPlace.apply(firing));
        }
        Attribution attribution = new Attribution(step, firings);
        Pairing toFirst = new Pairing(step.before, whole.before);
        Pairing toLast = new Pairing(step.after, whole.after);
        return firing -> {
            Footprint own = attribution.of(firing);
            return new TreeMap<>(
                    Map.of("outline", own, "overview", own.carried(toFirst, toLast, atItsPlace.apply(firing))));
        };
    }

    private void rules(List<RuleFiring> firings, Function<RuleFiring, Map<String, Footprint>> footprints)
            throws IOException {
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
                json.writeNumberField("place", places.number(firing.location()));
                for (Map.Entry<String, Footprint> field :
                        footprints.apply(firing).entrySet()) {
                    footprint(field.getKey(), field.getValue());
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void footprint(String name, Footprint footprint) throws IOException {
        json.writeObjectFieldStart(name);
        Json.numbers("before", footprint.before(), json);
        Json.numbers("after", footprint.after(), json);
        json.writeEndObject();
    }

    private void declined(List<DeclinedRewrite> rewrites, @Nullable Change shown) throws IOException {
        json.writeArrayFieldStart("declined");
        for (DeclinedRewrite rewrite : listed(rewrites)) {
            json.writeStartObject();
            code(rewrite.code());
            json.writeStringField("subject", rewrite.subject());
            json.writeStringField("reason", rewrite.reason());
            json.writeBooleanField("cost", rewrite.isForCost());
            json.writeNumberField("place", places.number(rewrite.location()));
            if (shown != null) {
                footprint("overview", Footprint.at(Place.of(rewrite.location()), shown));
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void statements() throws IOException {
        json.writeStringField("dialect", subject.language().shownAs().name().toLowerCase(Locale.ROOT));
        json.writeArrayFieldStart("statements");
        for (SqlDialect dialect : SqlDialect.values()) {
            Statement statement = Statement.of(subject, dialect);
            json.writeStartObject();
            json.writeStringField("dialect", statement.dialect());
            json.writeStringField("text", statement.text());
            Json.strings("notes", statement.notes(), json);
            declined(statement.declined(), null);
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
