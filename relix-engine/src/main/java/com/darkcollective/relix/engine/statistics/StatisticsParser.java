package com.darkcollective.relix.engine.statistics;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the statistics file. A value of a column is kept as its text, since only the schema knows its type. */
public final class StatisticsParser {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    /** Jackson's advice to programmers, and its own way to give a place. */
    private static final Pattern ASIDE =
            Pattern.compile("(?s)[:,]? *(enable `|\\(for \\w+ starting at|\\((consider|not recognized)|from `).*");

    private final SourceText source;
    private final JsonParser json;

    private StatisticsParser(SourceText source, JsonParser json) {
        this.source = source;
        this.json = json;
    }

    public static Statistics parse(SourceText source) {
        try (JsonParser json = FACTORY.createParser(source.text())) {
            return new StatisticsParser(source, json).file();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Statistics file() throws IOException {
        Map<RelationName, TableStatistics> tables = new LinkedHashMap<>();
        try {
            json.nextToken();
            for (Members file = new Members("the statistics", "tables"); file.next(); ) {
                for (Members table = new Members("\"tables\""); table.next(); ) {
                    tables.put(TableNames.parse(table.name), table());
                }
            }
            if (json.nextToken() != null) {
                throw fault("expected the end of the file");
            }
        } catch (JsonEOFException e) {
            throw new SyntaxException(
                    "this JSON ends too soon",
                    source.at(source.text().stripTrailing().length()));
        } catch (JsonProcessingException e) {
            throw new SyntaxException(
                    "this is not JSON: " + ASIDE.matcher(e.getOriginalMessage()).replaceFirst(""),
                    at(Objects.requireNonNullElse(e.getLocation(), json.currentLocation())));
        }
        return Statistics.of(tables);
    }

    private TableStatistics table() throws IOException {
        OptionalLong rows = OptionalLong.empty();
        Map<Name, ColumnStatistics> columns = new LinkedHashMap<>();
        for (Members field = new Members("a table", "rows", "columns"); field.next(); ) {
            if (field.name.equals("rows")) {
                rows = OptionalLong.of(count("rows"));
            } else {
                for (Members column = new Members("\"columns\""); column.next(); ) {
                    columns.put(Name.of(column.name), column());
                }
            }
        }
        return TableStatistics.of(rows, columns);
    }

    private ColumnStatistics column() throws IOException {
        ColumnStatistics column = ColumnStatistics.UNKNOWN;
        for (Members field = new Members("a column", "nulls", "distinct", "histogram", "common"); field.next(); ) {
            column = switch (field.name) {
                case "nulls" -> column.withNulls(share());
                case "distinct" -> column.withDistinct(count("distinct values"));
                case "histogram" -> column.withHistogram(histogram());
                default -> column.withCommon(common());
            };
        }
        return column;
    }

    private List<String> histogram() throws IOException {
        if (!json.hasToken(JsonToken.START_ARRAY)) {
            throw fault("expected the bounds of a histogram, in [ ]");
        }
        List<String> bounds = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (!json.currentToken().isScalarValue() || json.hasToken(JsonToken.VALUE_NULL)) {
                throw fault("expected a bound of a histogram: a number, a string, true or false");
            }
            bounds.add(json.getText());
        }
        return bounds;
    }

    private Map<String, Double> common() throws IOException {
        Map<String, Double> shares = new LinkedHashMap<>();
        for (Members value = new Members("\"common\""); value.next(); ) {
            shares.put(value.name, share());
        }
        return shares;
    }

    /** An estimate may have a fraction. A count past the range of a long is the greatest. */
    private long count(String things) throws IOException {
        double count = number("a count of " + things + ", 0 or more", Double.POSITIVE_INFINITY);
        return json.hasToken(JsonToken.VALUE_NUMBER_INT) && count < Long.MAX_VALUE
                ? json.getLongValue()
                : Math.round(count);
    }

    private double share() throws IOException {
        return number("a share of the rows, from 0 to 1", 1);
    }

    /** It may be in quotes, as exports write a BIGINT. */
    private double number(String wanted, double most) throws IOException {
        String text = json.getText().strip();
        double number = text.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?") ? Double.parseDouble(text) : -1;
        if (number < 0 || number > most) {
            throw fault("expected " + wanted + ", but found " + LiteralText.excerpt(text));
        }
        return number;
    }

    /** Steps through the object that starts here, to each value that is not null. */
    private final class Members {
        private final String owner;
        private final List<String> fields;
        private final Set<String> seen = new HashSet<>();
        String name = "";

        /** With no fields, its members may have any names. */
        Members(String owner, String... fields) {
            if (!json.hasToken(JsonToken.START_OBJECT)) {
                throw fault("expected { to start " + owner);
            }
            this.owner = owner;
            this.fields = List.of(fields);
        }

        boolean next() throws IOException {
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                name = fields.isEmpty()
                        ? json.currentName()
                        : json.currentName().toLowerCase(Locale.ROOT);
                if (!fields.isEmpty() && !fields.contains(name)) {
                    throw fault(LiteralText.excerpt(json.currentName()) + " is no field of " + owner + "; expected "
                            + String.join(", ", fields));
                }
                if (!seen.add(name)) {
                    throw fault(LiteralText.excerpt(name) + " is given twice");
                }
                if (json.nextToken() != JsonToken.VALUE_NULL) {
                    return true;
                }
            }
            return false;
        }
    }

    private SyntaxException fault(String problem) {
        return new SyntaxException(problem, at(json.currentTokenLocation()));
    }

    private SourceLocation at(JsonLocation place) {
        return source.at((int) Math.max(0, place.getCharOffset()));
    }
}
