package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.DateFields;
import com.darkcollective.relix.analysis.function.builtin.DateFunctions;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gives the SQL functions of dates and times their meaning in the source dialect. */
final class DateCalls {

    private final Translation translation;
    private final SourceLocation location;

    DateCalls(Translation translation, SourceLocation location) {
        this.translation = translation;
        this.location = location;
    }

    /** Null where the dialect means just what the library does. */
    @Nullable
    Operand call(ScalarFunction function, boolean bySqlName, List<Operand> arguments) {
        if (function == DateFunctions.DATE_TRUNC && bySqlName && arguments.size() == 2) {
            return dateTrunc(field(arguments.get(0)), arguments.get(1));
        }
        if ((function == DateFields.CENTURY || function == DateFields.DECADE)
                && has(Convention.INTEGER_DATE_FIELDS)
                && arguments.size() == 1) {
            return part(function == DateFields.CENTURY ? "century" : "decade", arguments.get(0), Type.DOUBLE);
        }
        boolean seconds = function == DateFields.SECOND || function == DateFields.EPOCH;
        return seconds && arguments.size() == 1
                ? part(function == DateFields.EPOCH ? "epoch" : "second", arguments.get(0), Type.DOUBLE)
                : null;
    }

    /** The expression for which a form of SQL stands, or null if it is none of dates. */
    @Nullable
    Operand shorthand(String form, List<Operand> arguments) {
        return switch (form + "/" + arguments.size()) {
            case "extract/2" -> part(field(arguments.get(0)), arguments.get(1), Type.NUMBER);
            case "date_part/2", "datepart/2" -> part(field(arguments.get(0)), arguments.get(1), Type.DOUBLE);

            case "current_date/0", "today/0" -> translation.cast(library(DateFunctions.NOW), Type.DATE);
            case "localtimestamp/0" -> translation.cast(library(DateFunctions.NOW), Type.TIMESTAMP);
            case "date/1" -> date(arguments.get(0));
            case "date_add/2" -> compute(arguments.get(0), ArithmeticOperator.ADD, arguments.get(1));
            case "date_diff/3", "datediff/3" -> difference(field(arguments.get(0)), arguments.get(1), arguments.get(2));
            case "last_day/1" -> lastDay(arguments.get(0));
            default -> null;
        };
    }

    private static String field(Operand written) {
        if (!(written instanceof LiteralOperand literal && literal.value() instanceof String text)) {
            throw new SyntaxException("a field of a date that is not a constant is not supported", written.location());
        }
        String field = text.toLowerCase(Locale.ROOT);
        return field.endsWith("s") ? field.substring(0, field.length() - 1) : field;
    }

    /** PostgreSQL gives every field one type. DuckDB gives whole numbers, but for the epoch. */
    private Operand part(String field, Operand value, Type inPostgreSql) {
        if (!has(Convention.INTEGER_DATE_FIELDS)) {
            return translation.cast(postgreSqlPart(field, value), inPostgreSql);
        }
        if (field.equals("epoch")) {
            return translation.cast(library(DateFields.FINITE_EPOCH, value), Type.DOUBLE);
        }
        Operand part = field.equals("century") ? library(DateFields.FINITE_CENTURY, value) : exactPart(field, value);
        return translation.cast(
                field.endsWith("second") && !field.equals("microsecond") ? library(NumericFunctions.TRUNC, part) : part,
                Type.BIGINT);
    }

    /** It has no year 0, rounds a decade down, and shows no more places than a microsecond needs. */
    private Operand postgreSqlPart(String field, Operand value) {
        return switch (field) {
            case "year" ->
                value.type().equals(Type.INTERVAL) ? exactPart(field, value) : library(DateFields.ERA_YEAR, value);
            case "isoyear" -> library(DateFields.ERA_ISO_YEAR, value);
            case "decade" -> library(DateFields.DECADE, value);
            case "millisecond" -> translation.cast(exactPart(field, value), Type.decimal(8, 3));
            case "microsecond" -> translation.cast(exactPart(field, value), Type.INTEGER);
            default -> exactPart(field, value);
        };
    }

    private Operand exactPart(String field, Operand value) {
        if (value.type().equals(Type.INTERVAL)
                && List.of("year", "month", "day", "hour", "minute").contains(field)) {
            return library(DateFunctions.INTERVAL_PART, constant(field), value);
        }
        ScalarFunction function = DateFields.ofField(field);
        return function != null
                ? library(function, value)
                : switch (field) {
                    case "decade" -> quotient(library(DateFields.YEAR, value), 10);
                    case "millisecond" ->
                        compute(library(DateFields.SECOND, value), ArithmeticOperator.MULTIPLY, constant(1_000));
                    case "microsecond" ->
                        compute(library(DateFields.SECOND, value), ArithmeticOperator.MULTIPLY, constant(1_000_000));
                    default -> throw unknown(field);
                };
    }

    /** PostgreSQL truncates a date as an instant. */
    private Operand dateTrunc(String field, Operand value) {
        Operand start = library(DateFunctions.DATE_TRUNC, constant(field), value);
        return has(Convention.TRUNCATES_DATES_AS_INSTANTS) && value.type().equals(Type.DATE)
                ? translation.cast(start, Type.TIMESTAMPTZ)
                : start;
    }

    private Operand lastDay(Operand value) {
        Operand nextMonth = compute(
                library(DateFunctions.DATE_TRUNC, constant("month"), value),
                ArithmeticOperator.ADD,
                translation.cast(constant("1 month"), Type.INTERVAL));
        return compute(date(nextMonth), ArithmeticOperator.SUBTRACT, constant(1));
    }

    /** How many boundaries of a field lie between two times. Weeks are counted whole. */
    private Operand difference(String field, Operand start, Operand end) {
        return switch (field) {
            case "day" -> translation.cast(compute(date(end), ArithmeticOperator.SUBTRACT, date(start)), Type.BIGINT);
            case "week" -> quotient(difference("day", start, end), 7);
            default -> compute(ordinal(field, end), ArithmeticOperator.SUBTRACT, ordinal(field, start));
        };
    }

    /** Numbers the years, the months or the hours in one unbroken row. */
    private Operand ordinal(String field, Operand value) {
        return switch (field) {
            case "year" -> library(DateFields.YEAR, value);
            case "quarter", "month" ->
                compute(
                        compute(
                                library(DateFields.YEAR, translation.repeatable(value, "date_diff")),
                                ArithmeticOperator.MULTIPLY,
                                constant(field.equals("month") ? 12 : 4)),
                        ArithmeticOperator.ADD,
                        exactPart(field, value));
            case "hour" -> quotient(secondsTo(field, value), 3_600);
            case "minute" -> quotient(secondsTo(field, value), 60);
            case "second" -> secondsTo(field, value);
            default -> throw unknown(field);
        };
    }

    private Operand secondsTo(String field, Operand value) {
        return translation.cast(
                library(DateFields.FINITE_EPOCH, library(DateFunctions.DATE_TRUNC, constant(field), value)),
                Type.BIGINT);
    }

    private Operand date(Operand value) {
        return translation.cast(value, Type.DATE);
    }

    private Operand quotient(Operand dividend, int divisor) {
        return compute(dividend, ArithmeticOperator.QUOTIENT, constant(divisor));
    }

    private Operand compute(Operand left, ArithmeticOperator operator, Operand right) {
        return translation.types.check(
                new ArithmeticOperand(operator, left, right, ZeroDivisor.FAILS, Type.UNRESOLVED, location));
    }

    private Operand library(ScalarFunction function, Operand... arguments) {
        return translation.call(function, List.of(arguments), location);
    }

    private Operand constant(Object value) {
        return LiteralOperand.of(value, location);
    }

    private SyntaxException unknown(String field) {
        return new SyntaxException("the field " + LiteralText.excerpt(field) + " is not supported", location);
    }

    private boolean has(Convention convention) {
        return translation.semantics.has(convention);
    }
}
