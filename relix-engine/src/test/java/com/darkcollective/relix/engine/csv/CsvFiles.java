package com.darkcollective.relix.engine.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.SourceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Writes a text to a file, and reads it back as a table. Options are spelt {@code name=value}. */
abstract class CsvFiles {
    @TempDir
    Path folder;

    Path write(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    CsvTable open(byte[] bytes, String... settings) {
        CsvOptions options = CsvOptions.detect();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            options = options.with(parts[0], parts[1]);
        }
        return CsvTable.open(write("t.csv", bytes), options);
    }

    CsvTable open(String text, String... settings) {
        return open(text.getBytes(StandardCharsets.UTF_8), settings);
    }

    String refusal(String text, String... settings) {
        SourceException fault = catchThrowableOfType(SourceException.class, () -> open(text, settings));
        assertThat(fault).as("the refusal of %s", text).hasMessageContaining("t.csv");
        return fault.getMessage();
    }

    static List<List<Object>> rows(CsvTable table) {
        List<List<Object>> rows = new ArrayList<>();
        table.read(rows::add);
        assertThat(table.describe().statistics().rows().orElseThrow()).isEqualTo(rows.size());
        return rows;
    }

    static List<Object> column(CsvTable table, int position) {
        return rows(table).stream().map(row -> row.get(position)).toList();
    }

    static List<String> names(CsvTable table) {
        return table.columns().stream().map(column -> column.name().text()).toList();
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }
}
