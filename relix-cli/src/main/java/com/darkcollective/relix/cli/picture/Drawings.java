package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.cli.picture.Drawing.Box;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The drawings of one query, as JSON. Each plan and each label is written once, and known elsewhere by its number. */
final class Drawings {
    /** A box shows this much of its label. The page gives the rest when the box is selected. */
    private static final int MOST_LINES = 5;

    private record Face(Label label, String estimate) {}

    private final IdentityHashMap<RelNode, Integer> numbers = new IdentityHashMap<>();
    private final List<Drawing> drawings = new ArrayList<>();

    /** Writes which two drawings show a change, and how they differ. */
    void writeChange(RelNode before, RelNode after, JsonGenerator json) throws IOException {
        int first = number(before);
        int second = number(after);
        Difference difference = Difference.between(drawings.get(first), drawings.get(second));
        json.writeStartObject();
        writeSide("before", first, difference.before(), json);
        writeSide("after", second, difference.after(), json);
        json.writeArrayFieldStart("partners");
        for (int i = 0; i < difference.before().size(); i++) {
            json.writeNumber(difference.pairing().inAfter(i));
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    /** Writes the fields that hold what the changes so far refer to. A box is {@code [label, parent, subquery, place...]}. */
    void writeContents(Places places, JsonGenerator json) throws IOException {
        Map<Face, Integer> labels = new LinkedHashMap<>();
        json.writeArrayFieldStart("drawings");
        for (Drawing drawing : drawings) {
            json.writeStartArray();
            for (Box box : drawing.boxes()) {
                int label = labels.computeIfAbsent(new Face(box.label(), box.estimate()), unused -> labels.size());
                int[] fields = IntStream.concat(IntStream.of(label, box.parent(), box.subquery()), places.of(box))
                        .toArray();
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

    private static void writeSide(String name, int drawing, List<Mark> marks, JsonGenerator json) throws IOException {
        json.writeObjectFieldStart(name);
        json.writeNumberField("drawing", drawing);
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
