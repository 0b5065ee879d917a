package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Gives a SQL function the call of the library that has its meaning in the source dialect. */
public final class ScalarFunctions {
    private static final Map<String, String> SYNONYMS = WordPairs.of("""
            random Rand  ceiling Ceil  log10 Log10  char_length Length  character_length Length  len Length
            btrim Trim  strpos Position  instr Position  starts_with StartsWith  prefix StartsWith  split_part SplitPart
            ifnull Coalesce  lcase Lower  now Now  current_timestamp Now  transaction_timestamp Now
            current_user CurrentUser  dayofmonth Day  isodow IsoDayOfWeek  weekofyear Week  nvl Coalesce
            ends_with EndsWith  suffix EndsWith""");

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

    public Operand call(Name name, List<Operand> written) {
        List<Operand> arguments = Lists.rewrite(
                written, each -> Coercions.isTypedText(each) ? each.operands().get(0) : each);
        int count = arguments.size();
        Operand special = switch (name.folded()) {
            case "concat" -> count == 0 ? null : concatenation(Lists.map(arguments, this::textOrEmpty));
            case "coalesce", "greatest", "least" -> library(name.text(), translation.meeting(written));
            case "substring", "substr" -> substring(name, arguments);
            case "mod" ->
                count == 2
                        ? new ArithmeticTranslator(translation)
                                .binary(ArithmeticOperator.REMAINDER, arguments.get(0), arguments.get(1), location)
                        : null;
            case "log" -> real(count == 1 ? "Log10" : "Log", arguments);
            case "power", "pow" -> real(has(Convention.IEEE_POWERS) ? "IeeePower" : "Power", arguments);
            case "exp" -> real(has(Convention.IEEE_POWERS) ? "Exp" : "FiniteExp", arguments);
            case "sqrt", "ln", "log10" -> real(libraryName(name), arguments);
            case "upper", "ucase" -> library(has(Convention.CAPITAL_SHARP_S) ? "Capitals" : "Upper", arguments);
            case "split_part" ->
                has(Convention.LENIENT_SPLIT_PART) && count == 3 ? splitPart(library("SplitPart", arguments)) : null;
            case "round" -> round(name, arguments);
            case "floor", "ceil", "ceiling", "trunc", "sign" -> whole(name, arguments);
            case "concat_ws" -> library("ConcatWs", Lists.map(arguments, this::text));
            case "contains" ->
                translation.compare(
                        ComparisonOperator.GREATER,
                        library("Position", arguments),
                        LiteralOperand.of(0, location),
                        location);
            case "round_even" ->
                count == 2 && arguments.get(0).type().isFloatingPoint() ? library("Round", arguments) : null;
            case "nullif" -> count == 2 ? nullIf(written.get(0), written.get(1)) : null;
            case "if" ->
                count == 3 ? translation.types.check(new CaseOperand(arguments, Type.UNRESOLVED, location)) : null;
            default -> new DateCalls(translation, location).call(name.folded(), arguments);
        };
        return special != null ? special : library(libraryName(name), arguments);
    }

    /** {@code a || b}, with each floating-point number and interval shown as the dialect shows it. */
    public Operand concatenation(List<Operand> parts) {
        for (Operand part : parts) {
            if (part.type().kind() == TypeKind.OTHER
                    && HAS_ITS_OWN_CONCATENATION.matcher(part.type().label()).matches()) {
                throw new SyntaxException(
                        "|| of " + part.type() + " is not supported; cast it to text", part.location());
            }
        }
        return library(
                "Concat",
                Lists.map(
                        parts,
                        part -> part.type().isFloatingPoint() || part.type().equals(Type.INTERVAL)
                                ? text(part)
                                : part));
    }

    private static String libraryName(Name name) {
        return SYNONYMS.getOrDefault(name.folded(), name.text());
    }

    private Operand library(String function, List<Operand> arguments) {
        return translation.call(function, arguments, location);
    }

    /** PostgreSQL's substring takes text as a pattern, even if it spells a number. */
    private Operand substring(Name name, List<Operand> arguments) {
        if (has(Convention.SUBSTRING_PATTERNS)
                && name.folded().equals("substring")
                && arguments.size() > 1
                && arguments.stream()
                        .skip(1)
                        .allMatch(argument -> argument.type().isText())) {
            throw new SyntaxException("substring with a pattern is not supported", location);
        }
        return library(
                has(Convention.SUBSTRING_FROM_THE_END) && !readsForwards(arguments) ? "Substr" : "Substring",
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
            Operand nothing = library("Left", List.of(library("Concat", List.of(text, separator)), zero));
            branches.addAll(List.of(translation.compare(ComparisonOperator.EQUAL, number, zero, location), nothing));
        }
        if (!(separator instanceof LiteralOperand literal) || "".equals(literal.value())) {
            Operand beyond = translation.compare(
                    ComparisonOperator.GREATER,
                    library("Abs", List.of(number)),
                    library("Length", List.of(text)),
                    location);
            Operand empty = translation.compare(ComparisonOperator.EQUAL, separator, LiteralOperand.of(""), location);
            Operand character = library("Substr", List.of(text, number, LiteralOperand.of(1, location)));
            branches.addAll(List.of(empty, library("IIf", List.of(beyond, LiteralOperand.of(""), character))));
        }
        if (branches.isEmpty()) {
            return part;
        }
        branches.add(translation.repeatable(part, "split_part"));
        return translation.types.check(new CaseOperand(branches, Type.UNRESOLVED, location));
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
            return library("NullIf", both);
        }
        List<Operand> sides = translation.coercions.comparable(both, location);
        Type first = sides.get(0).type();
        Type type =
                first.isPlainText() ? Type.STRING : first.equals(sides.get(1).type()) ? first : Type.BPCHAR;
        return library(
                "NullIf", first.isText() ? Lists.map(sides, side -> translation.coercions.to(type, side)) : both);
    }

    /** A value as concat shows it. PostgreSQL's writes a boolean as one letter, and keeps the padding of a CHAR. */
    private Operand text(Operand value) {
        Type type = value.type();
        if (type.kind() == TypeKind.CHAR && type.precision() > 0) {
            return library("RPad", List.of(value, LiteralOperand.of(type.precision(), location)));
        }
        Operand text = type.isText() ? value : Casts.converted(value, Type.STRING, translation);
        return has(Convention.BOOLEAN_AS_LETTER) && type.equals(Type.BOOLEAN)
                ? library("Left", List.of(text, LiteralOperand.of(1, location)))
                : text;
    }

    /** SQL's concat skips NULLs, unlike {@code ||}. */
    private Operand textOrEmpty(Operand value) {
        if (value.type().equals(Type.BPCHAR)) {
            return library("ConcatWs", List.of(LiteralOperand.of("", location), value)); // Unlike ||, it keeps padding.
        }
        Operand text = text(value);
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
        Operand result = library(libraryName(name), arguments);
        if (!has(Convention.ROUNDS_INTEGERS_AS_DOUBLES) || !result.type().isInteger()) {
            return result;
        }
        return arguments.size() == 1
                ? translation.cast(result, Type.DOUBLE)
                : library(
                        libraryName(name), List.of(translation.cast(arguments.get(0), Type.NUMBER), arguments.get(1)));
    }

    /** PostgreSQL computes these exactly when given a decimal, so a half of the result rounds away from zero. */
    private Operand real(String function, List<Operand> arguments) {
        Operand result = library(function, arguments);
        boolean exact = has(Convention.DECIMAL_MATHEMATICS)
                && arguments.stream().allMatch(argument -> argument.type().isExactNumeric())
                && (function.equals("Log")
                        || arguments.stream()
                                .anyMatch(argument -> argument.type().kind() == TypeKind.DECIMAL));
        return exact ? translation.cast(result, Type.NUMBER) : result;
    }

    /** PostgreSQL rounds only a decimal to a number of places, so that is what it takes a deviation to be. */
    private Operand round(Name name, List<Operand> arguments) {
        if (arguments.isEmpty() || !arguments.get(0).type().isFloatingPoint()) {
            return whole(name, arguments);
        }
        if (has(Convention.ROUNDS_HALF_AWAY)) {
            return library("RoundAway", arguments);
        }
        return library(
                "Round",
                arguments.size() == 2
                        ? List.of(translation.cast(arguments.get(0), Type.NUMBER), arguments.get(1))
                        : arguments);
    }

    private boolean has(Convention convention) {
        return translation.semantics.has(convention);
    }
}
