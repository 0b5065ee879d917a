package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.DateFields;
import com.darkcollective.relix.analysis.function.builtin.DateFunctions;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.function.builtin.RealFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextEditingFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextFunctions;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.catalog.Overloads;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives a SQL function the call of the library that has its meaning in the source dialect. */
public final class ScalarFunctions {

    /** The types for which {@code ||} does not join text. */
    private static final Pattern HAS_ITS_OWN_CONCATENATION = Pattern.compile(
            "(.*\\.)?\"?(jsonb|bytea|blob|bit|bit varying|varbit|tsvector|tsquery|hstore|ltree)\"?|.*(]| array)",
            Pattern.CASE_INSENSITIVE);

    private final Translation translation;
    private final SourceLocation location;

    public ScalarFunctions(Translation translation, SourceLocation location) {
        this.translation = translation;
        this.location = location;
    }

    /** {@code function} is the one that the dialect reads under the name, if any. Null if the name means nothing here. */
    public @Nullable Operand call(Name name, @Nullable ScalarFunction function, List<Operand> written) {
        List<Operand> arguments = Lists.rewrite(
                written, each -> Coercions.isTypedText(each) ? each.operands().get(0) : each);
        if (function == null) {
            return shorthand(name.folded(), arguments);
        }
        Operand special = ConditionalFunctions.FAMILY.holds(function)
                ? choice(function, written)
                : special(function, !name.matches(function.name()), arguments);
        return special != null ? special : library(function, arguments);
    }

    /** The forms of SQL that are no function of the library, but stand for an expression. */
    private @Nullable Operand shorthand(String form, List<Operand> arguments) {
        int count = arguments.size();
        return switch (form) {
            case "mod" ->
                count == 2
                        ? new ArithmeticTranslator(translation)
                                .binary(ArithmeticOperator.REMAINDER, arguments.get(0), arguments.get(1), location)
                        : null;
            case "contains" ->
                translation.compare(
                        ComparisonOperator.GREATER,
                        library(TextEditingFunctions.POSITION, arguments),
                        LiteralOperand.of(0, location),
                        location);
            case "round_even" ->
                count == 2 && arguments.get(0).type().isFloatingPoint()
                        ? library(NumericFunctions.ROUND, arguments)
                        : null;

            case "if" ->
                count == 3 ? translation.types.check(new CaseOperand(arguments, Type.UNRESOLVED, location)) : null;
            default -> new DateCalls(translation, location).shorthand(form, arguments);
        };
    }

    /** Null where the dialect means just what the library does. The families are asked in the order in which they load. */
    private @Nullable Operand special(ScalarFunction function, boolean bySqlName, List<Operand> arguments) {

        if (NumericFunctions.FAMILY.holds(function)) {
            if (function == NumericFunctions.ROUND) {
                return round(arguments);
            }
            boolean whole = function == NumericFunctions.SIGN
                    || (function.has(FunctionProperty.ROUNDS) && function != NumericFunctions.ROUND_AWAY);
            return whole ? whole(function, arguments) : null;
        }
        if (TextFunctions.FAMILY.holds(function)) {
            if (function == TextFunctions.CONCAT && !arguments.isEmpty()) {
                // Alone, a VARCHAR would be written as it is, and stay one.
                boolean alone = arguments.size() == 1 && arguments.get(0).type().equals(Type.VARCHAR);
                return concatenation(Lists.map(
                        alone ? List.of(arguments.get(0), LiteralOperand.of("", location)) : arguments,
                        this::textOrEmpty));
            }
            if (function == TextFunctions.CONCAT_WS && bySqlName) {
                return library(function, Lists.map(arguments, each -> isShownAsBound(each) ? each : text(each)));
            }
            return function == TextFunctions.SUBSTRING ? substring(true, arguments) : null;
        }
        if (DateFields.FAMILY.holds(function) || DateFunctions.FAMILY.holds(function)) {
            return new DateCalls(translation, location).call(function, bySqlName, arguments);
        }
        if (TextEditingFunctions.FAMILY.holds(function)) {
            if (function == TextEditingFunctions.SPLIT_PART && bySqlName && has(Convention.LENIENT_SPLIT_PART)) {
                return splitPart(library(function, arguments));
            }
            return function == TextEditingFunctions.SUBSTR ? substring(false, arguments) : null;
        }
        if (function == RealFunctions.LOG && arguments.size() == 1) {
            return real(RealFunctions.LOG10, arguments);
        }
        boolean real = List.of(
                        RealFunctions.POWER,
                        RealFunctions.SQRT,
                        RealFunctions.LN,
                        RealFunctions.LOG,
                        RealFunctions.LOG10)
                .contains(function);
        return real || (function == RealFunctions.FINITE_EXP && bySqlName) ? real(function, arguments) : null;
    }

    private @Nullable Operand choice(ScalarFunction function, List<Operand> arguments) {
        if (function == ConditionalFunctions.NULL_IF) {
            return arguments.size() == 2 ? nullIfAsResolved(arguments) : null;
        }
        boolean meets = function == ConditionalFunctions.COALESCE
                || function == ConditionalFunctions.GREATEST
                || function == ConditionalFunctions.LEAST;
        return meets ? library(function, translation.meeting(arguments)) : null;
    }

    /** {@code a || b}, with each floating-point number and interval shown as the dialect shows it. */
    public Operand concatenation(List<Operand> parts) {
        for (Operand part : parts) {
            if (part.type().isOpaque()
                    && (part.type().kind() == TypeKind.ARRAY
                            || HAS_ITS_OWN_CONCATENATION
                                    .matcher(part.type().name())
                                    .matches())) {
                throw new SyntaxException(
                        "|| of " + part.type() + " is not supported; cast it to text", part.location());
            }
        }
        return joined(parts);
    }

    /** The text of each part, in a row. */
    Operand joined(List<Operand> parts) {
        return library(
                TextFunctions.CONCAT,
                Lists.map(
                        parts,
                        part -> part.type().isFloatingPoint() || part.type().equals(Type.INTERVAL)
                                ? text(part)
                                : part));
    }

    private Operand library(ScalarFunction function, List<Operand> arguments) {
        return translation.call(function, arguments, location);
    }

    /** PostgreSQL's substring takes text as a pattern, even if it spells a number. */
    private Operand substring(boolean takesPatterns, List<Operand> arguments) {
        if (has(Convention.SUBSTRING_PATTERNS)
                && takesPatterns
                && arguments.size() > 1
                && arguments.stream()
                        .skip(1)
                        .allMatch(argument -> argument.type().isText())) {
            throw new SyntaxException("substring with a pattern is not supported", location);
        }
        return library(
                has(Convention.SUBSTRING_FROM_THE_END) && !readsForwards(arguments)
                        ? TextEditingFunctions.SUBSTR
                        : TextFunctions.SUBSTRING,
                arguments);
    }

    /** To DuckDB, part 0 is empty, and an empty separator parts the characters. */
    private Operand splitPart(Operand part) {
        Operand text = part.operands().get(0);
        Operand separator = part.operands().get(1);
        Operand number = part.operands().get(2);
        Operand zero = LiteralOperand.of(0, location);
        List<Operand> branches = new ArrayList<>();
        if (!(number instanceof LiteralOperand literal) || Long.valueOf(0).equals(literal.value())) {
            Operand nothing = library(
                    TextEditingFunctions.LEFT, List.of(library(TextFunctions.CONCAT, List.of(text, separator)), zero));
            branches.addAll(List.of(translation.compare(ComparisonOperator.EQUAL, number, zero, location), nothing));
        }
        if (!(separator instanceof LiteralOperand literal) || "".equals(literal.value())) {
            Operand beyond = translation.compare(
                    ComparisonOperator.GREATER,
                    library(NumericFunctions.ABS, List.of(number)),
                    library(TextFunctions.LENGTH, List.of(text)),
                    location);
            Operand empty = translation.compare(ComparisonOperator.EQUAL, separator, LiteralOperand.of(""), location);
            Operand character =
                    library(TextEditingFunctions.SUBSTR, List.of(text, number, LiteralOperand.of(1, location)));
            branches.addAll(List.of(
                    empty, library(ConditionalFunctions.IIF, List.of(beyond, LiteralOperand.of(""), character))));
        }
        if (branches.isEmpty()) {
            return part;
        }
        branches.add(translation.repeatable(part, "split_part"));
        return translation.types.check(new CaseOperand(branches, Type.UNRESOLVED, location));
    }

    /** Of unlike types, it has that of the left side of the operator that compares them. */
    private Operand nullIfAsResolved(List<Operand> given) {
        Type first = given.get(0).type();
        Type second = given.get(1).type();
        boolean alike = (first.isExactNumeric() && second.isExactNumeric())
                || (first.isPlainText() && !Coercions.isText(given.get(0)) && second.isPlainText())
                || first.equals(second);
        NativeCalls natives = new NativeCalls(translation);
        Overloads.Match match = alike || !has(Convention.NULLIF_HAS_COMPARED_TYPE)
                ? null
                : natives.resolveOperator("", "=", natives.typesOf(given));
        if (match == null) {
            return nullIf(given.get(0), given.get(1));
        }
        List<Operand> typed = first.isText() && second.isText() ? given : natives.typedFor(match, given);
        Type result = match.parameters().get(0);
        Operand call = nullIf(
                result.equals(Type.DOUBLE) ? translation.coercions.to(result, typed.get(0)) : typed.get(0),
                typed.get(1));
        return translation.catalog().plain(call.type()).equals(result)
                ? call
                : Objects.requireNonNull(new Operators(translation).nullIf(given, location));
    }

    /** PostgreSQL's NULLIF has the type in which its arguments are compared. */
    private Operand nullIf(Operand value, Operand unwanted) {
        if (has(Convention.NULLIF_HAS_COMPARED_TYPE)
                && value.type().equals(Type.REAL)
                && unwanted.type().isNumeric()
                && !unwanted.type().equals(Type.REAL)) {
            // A REAL is compared with any other number in double precision, and stays a REAL.
            return translation.cast(nullIf(translation.cast(value, Type.DOUBLE), unwanted), Type.REAL);
        }
        boolean widens = has(Convention.NULLIF_HAS_COMPARED_TYPE)
                && value.type().isInteger()
                && unwanted.type().kind() == TypeKind.DECIMAL;
        List<Operand> both = List.of(widens ? translation.cast(value, Type.NUMBER) : value, unwanted);
        if (!value.type().isText() && !unwanted.type().isText()) {
            return library(ConditionalFunctions.NULL_IF, both);
        }
        List<Operand> sides = translation.coercions.comparable(both, location);
        Type first = sides.get(0).type();
        Type type =
                first.isPlainText() ? Type.STRING : first.equals(sides.get(1).type()) ? first : Type.BPCHAR;
        return library(
                ConditionalFunctions.NULL_IF,
                first.isText() ? Lists.map(sides, side -> translation.coercions.to(type, side)) : both);
    }

    /** A value as concat shows it. PostgreSQL's writes a boolean as one letter, and keeps the padding of a CHAR. */
    private Operand text(Operand value) {
        Type type = value.type();
        if (type.kind() == TypeKind.CHAR && type.precision() > 0) {
            return library(TextEditingFunctions.RPAD, List.of(value, LiteralOperand.of(type.precision(), location)));
        }
        Operand text = type.isText() ? value : Casts.converted(value, Type.STRING, translation);
        return has(Convention.BOOLEAN_AS_LETTER) && type.equals(Type.BOOLEAN)
                ? library(TextEditingFunctions.LEFT, List.of(text, LiteralOperand.of(1, location)))
                : text;
    }

    /** A parameter may be given a boolean, which a cast would show otherwise. */
    private boolean isShownAsBound(Operand value) {
        return has(Convention.BOOLEAN_AS_LETTER)
                && translation.mayHoldAParameter(value)
                && value.type().equals(Type.NULL);
    }

    /** SQL's concat skips NULLs, unlike {@code ||}. */
    private Operand textOrEmpty(Operand value) {
        if (value.type().equals(Type.BPCHAR) || isShownAsBound(value)) {
            // Unlike ||, it keeps padding and takes any type.
            return library(TextFunctions.CONCAT_WS, List.of(LiteralOperand.of("", location), value));
        }
        Operand text = text(value);
        return value instanceof LiteralOperand literal && !literal.isNull()
                ? text
                : library(ConditionalFunctions.COALESCE, List.of(text, LiteralOperand.of("", location)));
    }

    /** DuckDB counts a negative start from the end, and reads a negative length backwards. */
    private static boolean readsForwards(List<Operand> arguments) {
        return arguments.stream()
                .skip(1)
                .allMatch(argument -> argument instanceof LiteralOperand literal
                        && literal.value() instanceof Long number
                        && number >= 0);
    }

    /** PostgreSQL gives these an integer or a REAL as a DOUBLE, so dividing the result does not truncate. */
    private Operand whole(ScalarFunction function, List<Operand> arguments) {
        if (has(Convention.ROUNDS_INTEGERS_AS_DOUBLES)
                && arguments.size() == 1
                && arguments.get(0).type().equals(Type.REAL)) {
            return library(function, List.of(translation.cast(arguments.get(0), Type.DOUBLE)));
        }
        Operand result = library(function, arguments);
        if (!has(Convention.ROUNDS_INTEGERS_AS_DOUBLES) || !result.type().isInteger()) {
            return result;
        }
        return arguments.size() == 1
                ? translation.cast(result, Type.DOUBLE)
                : library(function, List.of(translation.cast(arguments.get(0), Type.NUMBER), arguments.get(1)));
    }

    /** PostgreSQL computes these exactly when given a decimal, so a half of the result rounds away from zero. */
    private Operand real(ScalarFunction function, List<Operand> arguments) {
        Operand result = library(function, arguments);
        boolean exact = has(Convention.DECIMAL_MATHEMATICS)
                && arguments.stream().allMatch(argument -> argument.type().isExactNumeric())
                && (function == RealFunctions.LOG
                        || arguments.stream()
                                .anyMatch(argument -> argument.type().kind() == TypeKind.DECIMAL));
        return exact ? translation.cast(result, Type.NUMBER) : result;
    }

    /** PostgreSQL rounds only a decimal to a number of places, so that is what it takes a deviation to be. */
    private Operand round(List<Operand> arguments) {
        if (arguments.isEmpty() || !arguments.get(0).type().isFloatingPoint()) {
            return whole(NumericFunctions.ROUND, arguments);
        }
        if (has(Convention.ROUNDS_HALF_AWAY)) {
            return library(NumericFunctions.ROUND_AWAY, arguments);
        }
        return whole(
                NumericFunctions.ROUND,
                arguments.size() == 2
                        ? List.of(translation.cast(arguments.get(0), Type.NUMBER), arguments.get(1))
                        : arguments);
    }

    private boolean has(Convention convention) {
        return translation.semantics.has(convention);
    }
}
