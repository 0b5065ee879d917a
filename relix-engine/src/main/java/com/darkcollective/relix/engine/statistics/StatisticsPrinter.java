package com.darkcollective.relix.engine.statistics;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;

/** Writes the statistics file, in ASCII, so that no value can steer a terminal. */
public final class StatisticsPrinter {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private StatisticsPrinter() {}

    public static String print(Statistics statistics) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text).setPrettyPrinter(new Layout())) {
            json.writeStartObject();
            json.writeObjectFieldStart("tables");
            for (Map.Entry<RelationName, TableStatistics> table :
                    statistics.tables().entrySet()) {
                json.writeObjectFieldStart(TableNames.format(table.getKey()));
                table(table.getValue(), json);
                json.writeEndObject();
            }
            json.writeEndObject();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    private static void table(TableStatistics table, JsonGenerator json) throws IOException {
        if (table.rows().isPresent()) {
            json.writeNumberField("rows", table.rows().getAsLong());
        }
        if (!table.columns().isEmpty()) {
            json.writeObjectFieldStart("columns");
            for (Map.Entry<Name, ColumnStatistics> column : table.columns().entrySet()) {
                json.writeObjectFieldStart(column.getKey().text());
                column(column.getValue(), json);
                json.writeEndObject();
            }
            json.writeEndObject();
        }
    }

    private static void column(ColumnStatistics column, JsonGenerator json) throws IOException {
        if (column.nulls().isPresent()) {
            json.writeNumberField("nulls", column.nulls().getAsDouble());
        }
        if (column.distinct().isPresent()) {
            json.writeNumberField("distinct", column.distinct().getAsLong());
        }
        if (!column.histogram().isEmpty()) {
            json.writeArrayFieldStart("histogram");
            for (Object bound : column.histogram()) {
                if (bound instanceof Boolean
                        || (bound instanceof Number number && Double.isFinite(number.doubleValue()))) {
                    json.writeRawValue(text(bound));
                } else {
                    json.writeString(text(bound));
                }
            }
            json.writeEndArray();
        }
        if (!column.common().isEmpty()) {
            json.writeObjectFieldStart("common");
            for (Map.Entry<Object, Double> value : column.common().entrySet()) {
                json.writeNumberField(text(value.getKey()), value.getValue());
            }
            json.writeEndObject();
        }
    }

    private static String text(Object value) {
        return value instanceof String || (value instanceof Number && !(value instanceof BigDecimal))
                ? value.toString()
                : LiteralText.format(LiteralOperand.of(value).type(), value);
    }

    /** Starts a line for each table and each column. */
    private static final class Layout extends MinimalPrettyPrinter {
        private static final long serialVersionUID = 1L;

        @Override
        public void beforeObjectEntries(JsonGenerator json) throws IOException {
            json.writeRaw(lineStart(json.getOutputContext(), ""));
        }

        @Override
        public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
            json.writeRaw("," + lineStart(json.getOutputContext(), " "));
        }

        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(": ");
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(", ");
        }

        private static String lineStart(JsonStreamContext object, String otherwise) {
            int depth = object.getNestingDepth();
            return depth == 2 || depth == 4 ? "\n" + " ".repeat(depth) : otherwise;
        }
    }
}
