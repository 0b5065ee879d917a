package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.dialect.Semantics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives a SQL function the call of the library that has its meaning in the source dialect. */
final class ScalarFunctions {
    private static final Map<String, String> SYNONYMS = pairs("""
            random Rand  ceiling Ceil  pow Power  log10 Log10  char_length Length  character_length Length  len Length
            btrim Trim  strpos Position  instr Position  starts_with StartsWith  prefix StartsWith  split_part SplitPart
            ifnull Coalesce  ucase Upper  lcase Lower  now Now  current_timestamp Now  transaction_timestamp Now
            current_user CurrentUser  dayofmonth Day  isodow IsoDayOfWeek""");

    private static final Map<String, String> FIELDS = pairs("""
            year Year  isoyear IsoYear  quarter Quarter  month Month  week Week  day Day  dow DayOfWeek  dayofweek DayOfWeek
            isodow IsoDayOfWeek  doy DayOfYear  dayofyear DayOfYear  hour Hour  minute Minute  second Second  epoch Epoch""");

    private final Translation translation;
    private final SourceLocation location;
    private final boolean duckDb;

    ScalarFunctions(Translation translation, SourceLocation location) {
        this.translation = translation;
        this.location = location;
        this.duckDb = translation.semantics == Semantics.DUCKDB;
    }

    private static Map<String, String> pairs(String text) {
        String[] words = text.split("\\s+", -1);
        return IntStream.range(0, words.length / 2)
                .boxed()
                .collect(Collectors.toMap(i -> words[2 * i], i -> words[2 * i + 1]));
    }

    Operand call(Name name, List<Operand> arguments) {
        int count = arguments.size();
        Operand special = switch (name.folded()) {
            case "concat" -> count == 0 ? null : library("Concat", Lists.map(arguments, this::textOrEmpty));
            case "substring", "substr" ->
                library(duckDb && !readsForwards(arguments) ? "Substr" : "Substring", arguments);
            case "mod" ->
                count == 2
                        ? new ArithmeticTranslator(translation)
                                .binary(ArithmeticOperator.REMAINDER, arguments.get(0), arguments.get(1), location)
                        : null;
            case "log" -> count == 1 ? library("Log10", arguments) : null;
            case "round" ->
                duckDb && count > 0 && arguments.get(0).type().isFloatingPoint()
                        ? library("RoundAway", arguments)
                        : whole(name, arguments);
            case "floor", "ceil", "ceiling", "trunc", "sign" -> whole(name, arguments);
            case "extract", "date_part", "datepart" ->
                count == 2 ? part(name, field(arguments.get(0)), arguments.get(1)) : null;
            case "second" -> count == 1 ? part(name, "second", arguments.get(0)) : null;
            case "date_trunc" ->
                count == 2
                        ? library(
                                "DateTrunc",
                                List.of(LiteralOperand.of(field(arguments.get(0)), location), arguments.get(1)))
                        : null;
            case "current_date", "today" -> translation.cast(library("Now", arguments), Type.DATE);
            case "localtimestamp" -> translation.cast(library("Now", arguments), Type.TIMESTAMP);
            case "date" -> count == 1 ? translation.cast(arguments.get(0), Type.DATE) : null;
            case "if" ->
                count == 3 ? translation.types.check(new CaseOperand(arguments, Type.UNRESOLVED, location)) : null;
            default -> null;
        };
        return special != null ? special : library(SYNONYMS.getOrDefault(name.folded(), name.text()), arguments);
    }

    private Operand library(String function, List<Operand> arguments) {
        return translation.call(function, arguments, location);
    }

    /** SQL's concat skips NULLs, unlike {@code ||}. PostgreSQL's writes a boolean as one letter. */
    private Operand textOrEmpty(Operand value) {
        Operand text = value.type().isText() ? value : translation.cast(value, Type.STRING);
        if (!duckDb && value.type().equals(Type.BOOLEAN)) {
            text = library("Left", List.of(text, LiteralOperand.of(1, location)));
        }
        return value instanceof LiteralOperand literal && !literal.isNull()
                ? text
                : library("Coalesce", List.of(text, LiteralOperand.of("", location)));
    }

    /** DuckDB counts a negative start from the end, and reads a negative length backwards. */
    private static boolean readsForwards(List<Operand> arguments) {
        return arguments.stream()
                .skip(1)
                .allMatch(argument -> argument instanceof LiteralOperand literal
                        && literal.value() instanceof Long number
                        && number >= 0);
    }

    /** PostgreSQL gives these an integer as a DOUBLE, so dividing the result does not truncate. */
    private Operand whole(Name name, List<Operand> arguments) {
        Operand result = library(SYNONYMS.getOrDefault(name.folded(), name.text()), arguments);
        return !duckDb && result.type().isInteger()
                ? translation.cast(result, arguments.size() == 1 ? Type.DOUBLE : Type.NUMBER)
                : result;
    }

    private String field(Operand written) {
        if (!(written instanceof LiteralOperand literal && literal.value() instanceof String text)) {
            throw new SyntaxException("a field of a date that is not a constant is not supported", written.location());
        }
        String field = text.toLowerCase(Locale.ROOT);
        return field.endsWith("s") ? field.substring(0, field.length() - 1) : field;
    }

    private Operand part(Name spelling, String field, Operand value) {
        String function = FIELDS.get(field);
        if (function == null) {
            throw new SyntaxException("the field " + LiteralText.excerpt(field) + " is not supported", location);
        }
        Operand part = library(function, List.of(value));
        if (!duckDb) {
            return translation.cast(part, spelling.folded().equals("extract") ? Type.NUMBER : Type.DOUBLE);
        }
        return field.equals("second")
                ? translation.cast(library("Trunc", List.of(part)), Type.BIGINT)
                : field.equals("epoch") ? translation.cast(part, Type.DOUBLE) : part;
    }
}
