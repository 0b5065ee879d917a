package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.analysis.TableScan;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.ParquetScan;
import com.darkcollective.relix.engine.PlannedFetch;
import com.darkcollective.relix.optimizer.DeclinedRewrite;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.RuleFiring;
import com.darkcollective.relix.sql.WrittenSql;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects of {@code --json}. Each is built whole, so that a failure never leaves half a line. */
public final class JsonReport {
    private static final JsonFactory FACTORY = new JsonFactory();

    interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    private JsonReport() {}

    public static String optimized(
            String file,
            OptimizationResult result,
            @Nullable WrittenSql sql,
            boolean why,
            Map<String, String> pictures) {
        return object(file, json -> {
            columns(result.plan().heading(), json);
            json.writeStringField("plan", result.plan().toString());
            json.writeArrayFieldStart("rules");
            for (RuleFiring firing : result.trace()) {
                json.writeStartObject();
                json.writeStringField("code", firing.code());
                json.writeStringField("detail", firing.detail());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("scans");
            for (TableScan scan : result.scans()) {
                scan(scan, json);
            }
            json.writeEndArray();
            json.writeFieldName("joins");
            Joins.write(result.plan(), json);
            if (why) {
                declined(result.declined(), json);
            }
            for (Map.Entry<String, String> picture : pictures.entrySet()) {
                json.writeStringField(picture.getKey(), picture.getValue());
            }
            if (sql != null) {
                json.writeStringField("sql", sql.text());
                Json.numbers("parameters", sql.parameters(), json);
                if (!sql.filterParameters().isEmpty()) {
                    json.writeObjectFieldStart("filterParameters");
                    for (Map.Entry<Integer, String> each :
                            sql.filterParameters().entrySet()) {
                        json.writeStringField(each.getKey().toString(), each.getValue());
                    }
                    json.writeEndObject();
                }
                Json.strings("warnings", sql.warnings(), json);
            }
        });
    }

    public static String explained(String file, List<Column> columns, ExecutionPlan plan) {
        return object(file, json -> {
            columns(columns, json);
            json.writeArrayFieldStart("fetches");
            for (PlannedFetch fetch : plan.fetches()) {
                json.writeStartObject();
                json.writeStringField("source", fetch.source());
                json.writeStringField("sql", fetch.sql());
                json.writeStringField("table", fetch.table().orElse(null));
                json.writeNumberField("estimatedRows", fetch.estimatedRows());
                Json.strings("keyFilters", fetch.keyFilters(), json);
                json.writeNumberField("wave", fetch.wave());
                Json.strings("sharedWith", fetch.sharedWith(), json);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("parquet");
            for (ParquetScan scan : plan.parquetScans()) {
                json.writeStartObject();
                scan(scan, json);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeStringField("localSql", plan.localSql().orElse(null));
        });
    }

    static void scan(ParquetScan scan, JsonGenerator json) throws IOException {
        json.writeStringField("source", scan.source());
        json.writeStringField("table", scan.table());
        json.writeNumberField("estimatedRows", scan.estimatedRows());
    }

    public static String failure(String file, String name, String problem, SourceLocation location) {
        return object(file, json -> {
            json.writeObjectFieldStart("error");
            json.writeStringField("message", problem);
            place(location, json);
            if (location.isKnown() && !location.source().name().equals(name)) {
                json.writeStringField("file", location.source().name());
            }
            json.writeEndObject();
        });
    }

    static JsonGenerator generator(StringWriter text) {
        try {
            return FACTORY.createGenerator(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String object(String file, Fields fields) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = generator(text)) {
            json.writeStartObject();
            json.writeStringField("file", file);
            fields.write(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static void columns(List<Column> columns, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("columns");
        for (Column column : columns) {
            json.writeString(column.name().text());
        }
        json.writeEndArray();
    }

    private static void declined(List<DeclinedRewrite> declined, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("declined");
        for (DeclinedRewrite each : declined) {
            json.writeStartObject();
            json.writeStringField("code", each.code());
            json.writeStringField("subject", each.subject());
            json.writeStringField("reason", each.reason());
            place(each.location(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void place(SourceLocation location, JsonGenerator json) throws IOException {
        json.writeObjectField("line", location.isKnown() ? location.line() : null);
        json.writeObjectField("column", location.isKnown() ? location.column() : null);
    }

    private static void scan(TableScan scan, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("table", scan.table().name().name().text());
        json.writeStringField("filter", scan.filter().map(Object::toString).orElse(null));
        columns(scan.columns(), json);
        json.writeEndObject();
    }
}
