package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's native calls that DuckDB can compute exactly. JSON and arrays are taken apart and tested, but never
 * given as a result, since DuckDB would print them in its own way. Where only some values have no counterpart, such a
 * value fails, by name.
 */
public final class DuckDbCounterparts {
    /**
     * A line has the words of some calls, what their arguments must be, and a template. One that starts with
     * {@code inner} gives JSON or a list, and serves only as the argument of another.
     */
    private static final String TABLE = """
            inner ->,jsonb_extract_path,json_extract_path (JSON TEXT) MEMBER
            inner -> (JSONB INDEX) CASE WHEN JSON_TYPE({0}) IN ('OBJECT', 'ARRAY') OR {1} NOT IN (0, -1) THEN ELEMENT ELSE {0} END
            inner -> (JSON INDEX) ELEMENT
            jsonb_typeof,json_typeof (JSON) CASE WHEN JSON_TYPE({0}) = 'VARCHAR' THEN 'string' WHEN JSON_TYPE({0}) IN ('BIGINT', 'UBIGINT', 'DOUBLE') THEN 'number' ELSE LOWER(JSON_TYPE({0})) END
            jsonb_array_length,json_array_length (JSON) CASE WHEN JSON_TYPE({0}) <> 'ARRAY' THEN ERROR('cannot get array length of a non-array') ELSE CAST(JSON_ARRAY_LENGTH({0}) AS INTEGER) END
            ?,jsonb_exists (JSONB TEXT) LIST_CONTAINS(CASE JSON_TYPE({0}) WHEN 'OBJECT' THEN JSON_KEYS({0}) ELSE LIST_TRANSFORM(LIST_FILTER(CASE JSON_TYPE({0}) WHEN 'ARRAY' THEN JSON_EXTRACT({0}, '$[*]') ELSE CASE WHEN {0} IS NOT NULL THEN [JSON({0})] END END, lambda item: JSON_TYPE(item) = 'VARCHAR'), lambda item: JSON_EXTRACT_STRING(item, '$')) END, {1})
            =ANY (VALUE LIST) CASE WHEN LEN({1}) = 0 THEN FALSE WHEN LIST_CONTAINS({1}, {0}) THEN TRUE WHEN {0} IS NOT NULL AND LIST_COUNT({1}) = LEN({1}) THEN FALSE END
            <>ALL (VALUE LIST) CASE WHEN LEN({1}) = 0 THEN TRUE WHEN LIST_CONTAINS({1}, {0}) THEN FALSE WHEN {0} IS NOT NULL AND LIST_COUNT({1}) = LEN({1}) THEN TRUE END
            [?] (LIST INDEX) CASE WHEN {1} >= 1 THEN LIST_EXTRACT({0}, {1}) END
            cardinality (LIST) CAST(LEN({0}) AS INTEGER)
            array_length,array_upper (LIST INDEX) CASE WHEN {1} = 1 THEN NULLIF(CAST(LEN({0}) AS INTEGER), 0) END
            array_lower (LIST INDEX) CASE WHEN {1} = 1 AND LEN({0}) > 0 THEN 1 END
            array_position (LIST VALUE) LIST_POSITION({0}, {1})
            @> (LIST LIST) CASE WHEN {0} IS NOT NULL THEN LIST_HAS_ALL({0}, {1}) AND LIST_COUNT({1}) = LEN({1}) END
            <@ (LIST LIST) CASE WHEN {1} IS NOT NULL THEN LIST_HAS_ALL({1}, {0}) AND LIST_COUNT({0}) = LEN({0}) END
            && (LIST LIST) LIST_HAS_ANY({0}, {1})
            array_to_string (LIST TEXT) CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL THEN COALESCE(SUBSTR(LIST_AGGREGATE(LIST_TRANSFORM({0}, lambda item: {1} || CAST(item AS VARCHAR)), 'string_agg', ''), LENGTH({1}) + 1), '') END
            inner array_append,|| (LIST VALUE) LIST_CONCAT({0}, [{1}])
            inner string_to_array (TEXT TEXT) CASE WHEN {0} = '' THEN [] WHEN {0} IS NULL THEN NULL WHEN {1} = '' THEN [{0}] ELSE STRING_SPLIT({0}, COALESCE({1}, '')) END
            ~,regexp_like (TEXT PATTERN) REGEXP_MATCHES({0}, {1})
            !~ (TEXT PATTERN) (NOT REGEXP_MATCHES({0}, {1}))
            ~* (TEXT CASELESS) REGEXP_MATCHES({0}, {1})
            !~* (TEXT CASELESS) (NOT REGEXP_MATCHES({0}, {1}))
            substring,regexp_substr (TEXT EXTENT) NULLIF(REGEXP_EXTRACT({0}, {1}), '')
            regexp_count (TEXT EXTENT) CAST(LEN(REGEXP_EXTRACT_ALL({0}, {1})) AS INTEGER)
            regexp_replace (TEXT EXTENT REPLACEMENT) REGEXP_REPLACE({0}, {1}, {2})
            regexp_replace (TEXT EXTENT REPLACEMENT GLOBAL) REGEXP_REPLACE({0}, {1}, {2}, {3})
            timezone (ZONE MOMENT) TIMEZONE({0}, {1})
            to_char (DAY FORMAT) CASE WHEN ISFINITE({0}) THEN REPLACE(STRFTIME(CAST({0} AS TIMESTAMP), {1}), '#', PRINTF('%04d', CASE WHEN YEAR(CAST({0} AS TIMESTAMP)) > 0 THEN YEAR(CAST({0} AS TIMESTAMP)) ELSE 1 - YEAR(CAST({0} AS TIMESTAMP)) END)) END
            """
            // Of two members with one key, the last counts.
            .replace(
                    "MEMBER",
                    "LIST_REVERSE(JSON_EXTRACT({0}, '$.*'))[LIST_POSITION(LIST_REVERSE(JSON_KEYS({0})), {1})]")
            .replace(
                    "ELEMENT",
                    "JSON_EXTRACT({0}, '$[*]')[CASE WHEN {1} < 0 THEN {1} ELSE CAST({1} AS BIGINT) + 1 END]");

    /** DuckDB reads a fraction as a double, and prints objects and arrays in its own way. */
    private static final ScalarFunction JSON_TEXT = spelled("""
            CASE WHEN JSON_TYPE({0}) IN ('OBJECT', 'ARRAY', 'DOUBLE') \
            THEN ERROR('only PostgreSQL can give the text of a JSON object, array or fraction') \
            ELSE JSON_EXTRACT_STRING({0}, '$') END""");

    private static final ScalarFunction LIST = spelled("[{*}]");

    private static final String ITEM = "\"(?:[^\"\\\\]|\\\\.)*\"|[^,{}\"\\\\\\s](?:[^,{}\"\\\\]*[^,{}\"\\\\\\s])?";

    /** The elements of an array, from PostgreSQL's text of it. */
    private static final String PARSED = """
            CASE WHEN NOT REGEXP_FULL_MATCH({0}, '(?s)[{]\\s*(?:(?:ITEM)\\s*(?:,\\s*(?:ITEM)\\s*)*)?[}]') \
            THEN ERROR('only PostgreSQL can compute with an array that has several dimensions, or does not start at 1') \
            ELSE LIST_TRANSFORM(REGEXP_EXTRACT_ALL({0}, '(?s)ITEM'), lambda item: CAST(CASE WHEN UPPER(item) <> 'NULL' \
            THEN REGEXP_REPLACE(item, '(?s)\\\\(.)|"', '\\1', 'g') END AS %s)) END""".replace("ITEM", ITEM);

    private static final Pattern LINE = Pattern.compile("(inner )?(\\S+) \\(([A-Z ]+)\\) (.*)");
    private static final Pattern PATH = Pattern.compile("\\{[A-Za-z_]\\w*+(?:, ?[A-Za-z_]\\w*+)*+}");

    /** What an argument must be. */
    private enum Argument {
        JSON,
        JSONB,
        LIST,
        /** An integer or plain text, as the elements of the list are. */
        VALUE,
        TEXT,
        INDEX,
        PATTERN,
        CASELESS,
        /** A pattern whose matches must also end where PostgreSQL's do. */
        EXTENT,
        REPLACEMENT,
        GLOBAL,
        ZONE,
        MOMENT,
        DAY,
        FORMAT
    }

    private record Line(boolean inner, List<String> words, List<Argument> arguments, ScalarFunction function) {
        static Line of(MatchResult line) {
            return new Line(
                    line.group(1) != null,
                    List.of(line.group(2).split(",")),
                    Lists.map(List.of(line.group(3).split(" ")), Argument::valueOf),
                    spelled(line.group(4)));
        }
    }

    private static final List<Line> LINES =
            LINE.matcher(TABLE).results().map(Line::of).toList();

    private final java.util.function.Predicate<Type> isHeldAsText;

    private DuckDbCounterparts(java.util.function.Predicate<Type> isHeldAsText) {
        this.isHeldAsText = isHeldAsText;
    }

    /** Replaces the calls that have a counterpart. A column of an array type is a LIST, unless it holds PostgreSQL's text. */
    public static RelNode in(RelNode plan, java.util.function.Predicate<Type> isHeldAsText) {
        if (!plan.contains(Kind.FUNCTION_CALL)) {
            return plan;
        }
        DuckDbCounterparts counterparts = new DuckDbCounterparts(isHeldAsText);
        return Parts.rewrite(plan, node -> node.mapExpressions(counterparts::restated));
    }

    private static ScalarFunction spelled(String template) {
        return CallWriter.internal("Counterpart")
                .spelled(DuckDbProfile.PROFILE.name() + " "
                        + (template.startsWith("[") ? "(" + template + ")" : template));
    }

    private Operand restated(Operand value) {
        if (!value.contains(Kind.FUNCTION_CALL)) {
            return value;
        }
        String word = wordOf(value);
        List<Operand> operands = value.operands();
        Operand restated;
        if (DuckDbSetFunctions.restates(value) && operands.get(0).type().kind() == TypeKind.ARRAY) {
            Operand list = list(operands.get(0));
            restated = list == null ? null : value.withOperands(List.of(list));
        } else if (word.endsWith(">>") || word.endsWith("_extract_path_text")) {
            Operand json = step(word.replaceFirst(">$|_text$", ""), value);
            restated = json == null ? null : call(JSON_TEXT, List.of(json), value);
        } else {
            restated = listed(word, operands, value, false);
        }
        return restated != null ? restated : value.mapOperands(this::restated);
    }

    /** The word of a call of one of PostgreSQL's own, or the empty one. Nothing vouches for a call that may read tables. */
    private static String wordOf(Operand value) {
        NativeFunction function = NativeFunction.calledBy(value);
        if (!(value instanceof FunctionCall)
                || function == null
                || function.has(FunctionProperty.USER_DEFINED)
                || !function.engine().equals(PostgreSqlProfile.PROFILE.name())
                || !List.of("", "pg_catalog").contains(function.schema())
                || !function.argumentNames().isEmpty()
                || function.has(FunctionProperty.READS_TABLES)) {
            return "";
        }
        return switch (function.syntax()) {
            case CALL, OPERATOR, SUBSCRIPT, FORM -> function.word();
            case ANY, ALL -> function.word() + function.syntax();
            default -> "";
        };
    }

    private @Nullable Operand listed(String word, List<Operand> operands, Operand original, boolean inner) {
        for (Line line : LINES) {
            if (line.inner() == inner
                    && line.words().contains(word)
                    && line.arguments().size() == operands.size()) {
                List<Operand> arguments = new ArrayList<>();
                for (int i = 0; i == arguments.size() && i < operands.size(); i++) {
                    Optional.ofNullable(argument(line.arguments().get(i), operands.get(i)))
                            .ifPresent(arguments::add);
                }
                if (arguments.size() == operands.size()) {
                    return call(line.function(), arguments, original);
                }
            }
        }
        return null;
    }

    /** JSON and lists pass between counterparts under the type of text, so that nothing takes them for PostgreSQL's. */
    private static Operand call(ScalarFunction function, List<Operand> arguments, Operand original) {
        return new FunctionCall(
                function,
                arguments,
                original.mayFail() ? FunctionTraits.PURE.asFailing() : FunctionTraits.PURE,
                original.type().isOpaque() ? Type.STRING : original.type(),
                original.location());
    }

    private @Nullable Operand argument(Argument wanted, Operand value) {
        Type type = value.type();
        String text =
                value instanceof LiteralOperand literal && literal.value() instanceof String given && type.isPlainText()
                        ? given
                        : null;
        return switch (wanted) {
            case JSON -> json(value);
            case JSONB -> type.equals(Type.JSONB) ? json(value) : null;
            case LIST -> list(value);
            case VALUE -> type.isInteger() || type.isPlainText() ? restated(value) : null;
            case TEXT -> type.isPlainText() ? restated(value) : null;
            case INDEX -> type.isInteger() && type.alwaysCastsTo(Type.INTEGER) ? restated(value) : null;
            case MOMENT -> type.equals(Type.TIMESTAMP) || type.equals(Type.TIMESTAMPTZ) ? restated(value) : null;
            case DAY -> type.equals(Type.DATE) ? restated(value) : argument(Argument.MOMENT, value);
            case PATTERN -> constant(text == null ? similar(value) : Re2Patterns.test(text, false), value);
            case CASELESS -> constant(text == null ? null : Re2Patterns.test(text, true), value);
            case EXTENT -> constant(text == null ? null : Re2Patterns.extent(text), value);
            case REPLACEMENT -> text == null || text.contains("\\") ? null : value;
            case GLOBAL -> "g".equals(text) ? value : null;
            case ZONE -> text != null && isRegion(text) ? value : null;
            case FORMAT -> constant(text == null ? null : DateFormats.forStrftime(text), value);
        };
    }

    private static @Nullable Operand constant(@Nullable String text, Operand original) {
        return text == null ? null : LiteralOperand.of(text, original.location());
    }

    private static @Nullable String similar(Operand pattern) {
        return wordOf(pattern).equals("similar_to_escape")
                        && pattern.operands().size() == 1
                        && pattern.operands().get(0) instanceof LiteralOperand literal
                        && literal.value() instanceof String text
                ? Re2Patterns.similar(text)
                : null;
    }

    /** PostgreSQL takes CET for an abbreviation, with no summer time, and gives an offset the sign that POSIX does. */
    private static boolean isRegion(String zone) {
        return zone.equalsIgnoreCase("UTC")
                || (zone.contains("/")
                        && !zone.startsWith("SystemV")
                        && ZoneId.getAvailableZoneIds().contains(zone));
    }

    private @Nullable Operand json(Operand value) {
        if (value.type().kind() != TypeKind.JSON) {
            return null;
        }
        return isStored(value) ? asText(value) : step(wordOf(value), value);
    }

    /** A member or an element. In a path, a number would be either, so only names are followed. */
    private @Nullable Operand step(String word, Operand call) {
        List<Operand> operands = call.operands();
        if (!word.equals("#>")) {
            boolean isPath = !word.equals("->") && operands.size() == 2;
            return isPath && keys("{" + textOf(operands.get(1)) + "}").size() != 1
                    ? null
                    : listed(word, operands, call, true);
        }
        List<String> keys = keys(textOf(operands.get(1)));
        Operand json = keys.isEmpty() ? null : json(operands.get(0));
        for (int i = 0; json != null && i < keys.size(); i++) {
            json = call(LINES.get(0).function(), List.of(json, LiteralOperand.of(keys.get(i), call.location())), call);
        }
        return json;
    }

    private static String textOf(Operand value) {
        return value instanceof LiteralOperand literal && literal.value() instanceof String text ? text : "";
    }

    private static List<String> keys(String path) {
        return PATH.matcher(path).matches() && !path.toUpperCase(Locale.ROOT).contains("NULL")
                ? List.of(path.substring(1, path.length() - 1).split(", ?"))
                : List.of();
    }

    private @Nullable Operand list(Operand array) {
        Type element = array.type().kind() == TypeKind.ARRAY ? array.type().element() : Type.NULL;
        if (!element.isInteger() && !element.isPlainText()) {
            return null;
        }
        if (array instanceof AttributeOperand && !isHeldAsText.test(array.type())) {
            return array;
        }
        if (isStored(array)) {
            return call(
                    spelled(PARSED.formatted(DuckDbProfile.PROFILE.typeName(element))), List.of(asText(array)), array);
        }
        if (!wordOf(array).equals("ARRAY")) {
            return listed(wordOf(array), array.operands(), array, true);
        }
        return Lists.any(array.operands(), member -> member.type().isOpaque())
                ? null
                : call(LIST, Lists.map(array.operands(), this::restated), array);
    }

    private static boolean isStored(Operand value) {
        return value instanceof AttributeOperand || value instanceof LiteralOperand;
    }

    private static Operand asText(Operand stored) {
        return stored instanceof LiteralOperand literal && !literal.isNull()
                ? new LiteralOperand(literal.value(), Type.STRING, literal.location())
                : new CastOperand(
                        stored instanceof LiteralOperand ? LiteralOperand.of(null, stored.location()) : stored,
                        Type.STRING,
                        stored.location());
    }
}
