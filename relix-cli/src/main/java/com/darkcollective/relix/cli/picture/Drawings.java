package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.cli.output.Json;
import com.darkcollective.relix.cli.picture.Drawing.Box;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The drawings of one query, as JSON. Each plan and each label is written once, and known elsewhere by its number. */
final class Drawings {
    /** A box shows this much of its label. The page gives the rest when the box is selected. */
    private static final int MOST_LINES = 5;

    private record Face(Label label, String estimate) {}

    private final IdentityHashMap<RelNode, Integer> numbers = new IdentityHashMap<>();
    private final List<Drawing> drawings = new ArrayList<>();

    Change change(RelNode before, RelNode after) {
        return new Change(drawings.get(number(before)), drawings.get(number(after)));
    }

    /** Writes which two drawings show a change, and how they differ. {@code sources} says what runs each box after it. */
    void write(Change change, List<String> sources, JsonGenerator json) throws IOException {
        Difference difference = change.difference;
        json.writeStartObject();
        writeSide("before", change.before, difference.before(), List.of(), json);
        writeSide("after", change.after, difference.after(), sources, json);
        json.writeArrayFieldStart("partners");
        for (int i = 0; i < difference.before().size(); i++) {
            json.writeNumber(difference.pairing().inAfter(i));
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    /** Writes the fields that hold what the changes so far refer to. A box is {@code [label, parent, subquery, place]}. */
    void writeContents(Places places, JsonGenerator json) throws IOException {
        Map<Face, Integer> labels = new LinkedHashMap<>();
        json.writeArrayFieldStart("drawings");
        for (Drawing drawing : drawings) {
            json.writeStartArray();
            for (Box box : drawing.boxes()) {
                int label = labels.computeIfAbsent(new Face(box.label(), box.estimate()), unused -> labels.size());
                int[] fields = {
                    label,
                    box.parent(),
                    box.subquery(),
                    places.number(box.operator().location())
                };
                json.writeArray(fields, 0, fields.length);
            }
            json.writeEndArray();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("labels");
        for (Face face : labels.keySet()) {
            Label label = face.label();
            json.writeStartObject();
            json.writeStringField(
                    "caption", label.caption() + (face.estimate().isEmpty() ? "" : " · " + face.estimate()));
            json.writeStringField("text", String.join("\n", label.pieces()));
            json.writeStringField("shown", String.join("\n", label.lines(MOST_LINES)));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private int number(RelNode plan) {
        return numbers.computeIfAbsent(plan, unused -> {
            drawings.add(Drawing.of(plan));
            return drawings.size() - 1;
        });
    }

    private void writeSide(String name, Drawing drawing, List<Mark> marks, List<String> sources, JsonGenerator json)
            throws IOException {
        json.writeObjectFieldStart(name);
        json.writeNumberField("drawing", number(drawing.box(0).operator()));
        if (!sources.isEmpty()) {
            Json.strings("sources", sources, json);
        }
        json.writeObjectFieldStart("marks");
        for (int i = 0; i < marks.size(); i++) {
            if (marks.get(i) != Mark.KEPT) {
                json.writeStringField(String.valueOf(i), marks.get(i).word());
            }
        }
        json.writeEndObject();
        json.writeEndObject();
    }
}
