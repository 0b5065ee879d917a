package com.darkcollective.relix.cli.picture;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;

/** Writes lists as fields. */
final class Json {
    private Json() {}

    static void strings(String name, List<String> values, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeArray(values.toArray(String[]::new), 0, values.size());
    }

    static void numbers(String name, List<Integer> values, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeArray(values.stream().mapToInt(Integer::intValue).toArray(), 0, values.size());
    }
}
