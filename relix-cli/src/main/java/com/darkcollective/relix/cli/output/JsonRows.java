package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.SpecialValues;
import com.darkcollective.relix.engine.Fetch;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An answer as one line of JSON. */
public final class JsonRows implements RowReport {
    private final List<Column> columns;
    private final Spool spool;
    private final Terminal terminal;
    private final StringWriter unspooled = new StringWriter();
    private final JsonGenerator generator;

    public JsonRows(String file, List<Column> columns, Spool spool, Terminal terminal) {
        this.columns = columns;
        this.spool = spool;
        this.terminal = terminal;
        generator = JsonReport.generator(unspooled);
        write(json -> {
            json.writeStartObject();
            json.writeStringField("file", file);
            JsonReport.columns(columns, json);
            json.writeArrayFieldStart("rows");
        });
    }

    @Override
    public void add(List<@Nullable Object> row) {
        write(json -> {
            json.writeStartArray();
            for (int i = 0; i < row.size(); i++) {
                value(columns.get(i).type(), row.get(i), json);
            }
            json.writeEndArray();
        });
    }

    @Override
    public void print(Traffic traffic) {
        write(json -> {
            json.writeEndArray();
            json.writeArrayFieldStart("fetched");
            for (Fetch fetch : traffic.fetches()) {
                if (fetch.sql().isPresent()) {
                    json.writeStartObject();
                    json.writeStringField("source", fetch.source());
                    json.writeStringField("sql", fetch.sql().get());
                    json.writeNumberField("estimatedRows", fetch.estimatedRows());
                    json.writeNumberField("rows", fetch.rows());
                    json.writeEndObject();
                }
            }
            json.writeEndArray();
            if (traffic.parquet() != null) {
                json.writeArrayFieldStart("parquet");
                for (Traffic.Counted counted : traffic.parquet()) {
                    json.writeStartObject();
                    JsonReport.scan(counted.scan(), json);
                    json.writeNumberField("rows", counted.rows());
                    json.writeEndObject();
                }
                json.writeEndArray();
            }
            json.writeEndObject();
        });
        spool.append("\n");
        spool.read(text -> terminal.copy("", text));
    }

    private void write(JsonReport.Fields fields) {
        try {
            fields.write(generator);
            generator.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        spool.append(Visible.text(unspooled.toString()));
        unspooled.getBuffer().setLength(0);
    }

    private static void value(Type type, @Nullable Object value, JsonGenerator json) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (ValueText.isFiniteNumber(value)) {
            json.writeNumber(ValueText.of(type, value));
        } else {
            json.writeString(
                    Objects.requireNonNullElseGet(SpecialValues.text(type, value), () -> isoText(type, value)));
        }
    }

    private static String isoText(Type type, Object value) {
        if (value instanceof LocalDateTime timestamp) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp);
        }
        return value instanceof LocalDate || value instanceof Instant ? value.toString() : ValueText.of(type, value);
    }
}
