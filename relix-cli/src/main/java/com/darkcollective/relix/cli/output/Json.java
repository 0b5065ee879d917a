package com.darkcollective.relix.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;

/** Writes lists as fields. */
public final class Json {
    private Json() {}

    public static void strings(String name, List<String> values, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeArray(values.toArray(String[]::new), 0, values.size());
    }

    public static void numbers(String name, List<Integer> values, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeArray(values.stream().mapToInt(Integer::intValue).toArray(), 0, values.size());
    }
}
