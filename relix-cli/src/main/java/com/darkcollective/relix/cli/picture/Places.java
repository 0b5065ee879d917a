package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the places in a query's text that the page can mark. */
final class Places {
    private final Map<Place, Integer> numbers = new LinkedHashMap<>();

    /** The number of a place, or {@link Drawing#NONE} if it is in no text. */
    int number(SourceLocation location) {
        return location.isKnown()
                ? numbers.computeIfAbsent(Place.of(location), unused -> numbers.size())
                : Drawing.NONE;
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
}
