package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.cli.picture.Drawing.Box;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Numbers the places in a query's text. They are what ties a rule to the boxes that it worked on. */
final class Places {
    private record Place(SourceText source, int offset) {
        Place(SourceLocation location) {
            this(location.source(), location.offset());
        }
    }

    private final Map<Place, Integer> numbers = new LinkedHashMap<>();
    private final Set<Place> cited = new HashSet<>();

    /** The number of a place at which a rule fired or declined. */
    int cite(SourceLocation location) {
        if (location.isKnown()) {
            cited.add(new Place(location));
        }
        return number(location);
    }

    /** The operator's own place, and then those of its expressions that have been cited. */
    IntStream of(Box box) {
        IntStream ofOperands = box.operands().stream()
                .filter(operand -> cited.contains(new Place(operand.location())))
                .mapToInt(operand -> number(operand.location()));
        return IntStream.concat(IntStream.of(number(box.operator().location())), ofOperands)
                .distinct();
    }

    /** Writes each as {@code [line, column]}, followed by the name of its file if that is not {@code input}. */
    void write(@Nullable SourceText input, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("places");
        for (Place place : numbers.keySet()) {
            SourceLocation location = place.source().at(place.offset());
            json.writeStartArray();
            json.writeNumber(location.line());
            json.writeNumber(location.column());
            if (place.source() != input) {
                json.writeString(place.source().name());
            }
            json.writeEndArray();
        }
        json.writeEndArray();
    }

    private int number(SourceLocation location) {
        return location.isKnown()
                ? numbers.computeIfAbsent(new Place(location), unused -> numbers.size())
                : Drawing.NONE;
    }
}
