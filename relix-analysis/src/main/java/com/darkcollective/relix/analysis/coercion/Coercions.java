package com.darkcollective.relix.analysis.coercion;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts operands, without being asked, to the types at which they are used. */
public final class Coercions {
    /** An engine compares unlike types by an operator of their own, and not in a common type. */
    private static final String COMPARE = "compare";

    private static final Pattern NOT_FINITE =
            Pattern.compile("\\s*(nan|[-+]?inf(inity)?)\\s*", Pattern.CASE_INSENSITIVE);

    private final boolean untypedStrings;
    private final boolean keepsEachForm;
    private final @Nullable Engine engine;

    /** With {@code untypedStrings}, as in SQL, a string literal may spell a value of any type, not only a date or a time. */
    public Coercions(boolean untypedStrings) {
        this(untypedStrings, null);
    }

    private Coercions(boolean untypedStrings, @Nullable Engine engine) {
        this.untypedStrings = untypedStrings;
        this.keepsEachForm = engine != null;
        this.engine = engine;
    }

    /** What an engine knows beyond relix. */
    public interface Engine {
        /** The type in which values meet, or null. */
        @Nullable
        Type commonType(List<Operand> values);

        /** The value of a type that a string literal spells. */
        Operand read(LiteralOperand text, Type type);
    }

    /** Values that meet keep their own scales, and a CHAR its blanks. What relix does not know is left to the engine. */
    public static Coercions asPostgreSql(Engine engine) {
        return new Coercions(true, engine);
    }

    /** The operand as a value of the target type. A constant is converted now, and anything else is cast. */
    public Operand to(Type target, Operand operand) {
        return to(
                target,
                isTypedText(operand) && target.isText() ? operand.operands().get(0) : operand,
                CastOperand.Origin.IMPLICIT);
    }

    private Operand to(Type target, Operand operand, CastOperand.Origin origin) {
        if (operand.type().equals(target)) {
            return operand;
        }
        if (operand instanceof LiteralOperand literal) {
            Object value = literal.value();
            if (value instanceof String text && isText(literal) && isInTheSessionZone(target, text)) {
                return CastOperand.of(parse(text, Type.TIMESTAMP, literal.location()), target, literal.location());
            }
            if (value instanceof String text
                    && isText(literal)
                    && untypedStrings
                    && LiteralText.isInfinite(target, text)) {
                // No constant holds it, so the engine reads it.
                return CastOperand.of(literal, target, literal.location());
            }
            boolean spelt = (isText(literal) && (target.kind() != TypeKind.CHAR || target.precision() == 0))
                    || (literal.type().isPlainText() && target.isPlainText())
                    || (literal.type().isText() && target.equals(Type.BPCHAR));
            boolean widened = literal.type().isExactNumeric()
                    && target.isNumeric()
                    && literal.type().alwaysCastsTo(target);
            if (engine != null && onlyTheEngineReads(target, literal)) {
                return engine.read(literal, target);
            }
            if (value != null && (spelt || widened)) {
                return parse(LiteralText.format(literal.type(), value), target, literal.location());
            }
        }
        if (operand.type().kind() == TypeKind.NULL
                && operand.contains(Kind.PARAMETER)
                && target.kind() == TypeKind.DECIMAL
                && target.precision() > 0) {
            throw new BindingException(
                    "parameter " + operand + " would be rounded to " + target + "; cast it to the type that you mean",
                    operand.location());
        }
        return CastOperand.of(operand, target, origin, operand.location());
    }

    /** PostgreSQL reads more spellings of a time or a fraction than relix does, such as 'today' and 'NaN'. */
    public boolean onlyTheEngineReads(Type target, Operand value) {
        if (engine == null
                || !isText(value)
                || !(((LiteralOperand) value).value() instanceof String text)
                || target.isInteger()
                || target.isText()
                || target.isOpaque()
                || target.equals(Type.BOOLEAN)) {
            return false;
        }
        try {
            // It cannot read the least interval from the text that it is shown as.
            return LiteralText.parse(target, text) instanceof Interval span && span.micros() == Long.MIN_VALUE;
        } catch (IllegalArgumentException notSpeltSo) {
            return !target.isNumeric() || NOT_FINITE.matcher(text).matches();
        }
    }

    /** In SQL, an instant that is spelt with no offset is in the zone of the session that runs the query. */
    public boolean isInTheSessionZone(Type target, String text) {
        return untypedStrings && target.equals(Type.TIMESTAMPTZ) && LiteralText.lacksZone(text);
    }

    /** Whether the operand is taken where the target type is wanted. */
    public boolean fits(Type target, Operand operand) {
        return CommonTypes.widens(operand.type(), target) || (isText(operand) && canBeSpelt(target));
    }

    /** The type that all the operands can take, or null if there is none. */
    public @Nullable Type commonType(List<Operand> operands) {
        Type common = Type.NULL;
        boolean text = false;
        for (int i = 0; i < operands.size() && common != null; i++) {
            if (isText(operands.get(i))) {
                text = true;
            } else {
                common = CommonTypes.of(common, operands.get(i).type());
            }
        }
        common = CommonTypes.allowingForParameters(common, operands);
        if (keepsEachForm
                && common != null
                && common.kind() == TypeKind.DECIMAL
                && !haveScale(operands, common.scale())) {
            return Type.NUMBER;
        }
        if (keepsEachForm
                && common != null
                && common.isText()
                && common.collation().isEmpty()) {
            return leadingText(operands);
        }
        if (common == null || !text) {
            return common;
        }
        return (common.kind() == TypeKind.CHAR || !canBeSpelt(common)) ? CommonTypes.of(common, Type.STRING) : common;
    }

    /** Each type of text converts to every other, so the first decides. A CHAR keeps its length only if all have it. */
    private static Type leadingText(List<Operand> operands) {
        Type first = Type.NULL;
        boolean uniform = true;
        for (Operand operand : operands) {
            Type type = operand.type().withoutDomain();
            if (isText(operand) || CommonTypes.isUntyped(operand)) {
                uniform = false;
            } else if (first.kind() == TypeKind.NULL) {
                first = type;
            } else {
                uniform &= type.kind() == TypeKind.NULL || type.equals(first);
            }
        }
        return first.kind() == TypeKind.CHAR && !uniform ? Type.BPCHAR : first;
    }

    private static boolean haveScale(List<Operand> operands, int scale) {
        return Lists.all(
                operands,
                each -> each.type().kind() == TypeKind.NULL
                        || (each.type().isExactNumeric() && each.type().scale() == scale));
    }

    /** The operands in a form in which they can be compared with each other. */
    public List<Operand> comparable(List<Operand> given, SourceLocation location) {
        if (comparableAsTheyAre(given) && areAllForComparison(given)) {
            return given;
        }
        boolean hasChar = Lists.any(given, each -> each.type().kind() == TypeKind.CHAR);
        Type padded = hasChar && !comparableAsTheyAre(given) ? paddedType(given) : null;
        if (padded != null) {
            return Lists.map(given, each -> CommonTypes.isUntyped(each) ? to(padded, each) : padded(each));
        }
        List<Operand> operands = Lists.rewrite(given, Coercions::forComparison);
        if (comparableAsTheyAre(operands)) {
            return operands;
        }
        Type met = requireCommonType(operands, COMPARE, location);
        Type common = met.isText() && met.collation().isEmpty() ? Type.STRING : met;
        return Lists.map(
                operands,
                each -> comparable(common, each.type()) ? each : to(common, each, CastOperand.Origin.COMPARISON));
    }

    private static boolean areAllForComparison(List<Operand> sides) {
        for (int i = 0; i < sides.size(); i++) {
            if (forComparison(sides.get(i)) != sides.get(i)) {
                return false;
            }
        }
        return true;
    }

    /** A side of a comparison, where an implicit conversion cannot fail for want of range. */
    private static Operand forComparison(Operand side) {
        return side instanceof CastOperand cast
                        && cast.origin() == CastOperand.Origin.IMPLICIT
                        && !cast.type().isText()
                ? new CastOperand(cast.value(), cast.type(), CastOperand.Origin.COMPARISON, cast.location())
                : withoutRelabeling(side);
    }

    /** A value without its casts between STRING and VARCHAR, for a place where only the value counts. */
    public static Operand withoutRelabeling(Operand value) {
        if (value instanceof LiteralOperand literal && value.type().equals(Type.VARCHAR)) {
            return new LiteralOperand(literal.value(), Type.STRING, value.location());
        }
        return value instanceof CastOperand cast && cast.isRelabeling() ? withoutRelabeling(cast.value()) : value;
    }

    /** Whether this is a string literal that was cast to STRING, so that it does not take the type of what it meets. */
    public static boolean isTypedText(Operand operand) {
        return operand instanceof CastOperand cast && cast.type().equals(Type.STRING) && isText(cast.value());
    }

    /** The common type, or an error that says "cannot {@code verb} A with B". */
    public Type requireCommonType(List<Operand> operands, String verb, SourceLocation location) {
        Type common = commonType(operands);
        common = common != null || engine == null || verb.equals(COMPARE) ? common : engine.commonType(operands);
        if (common == null) {
            String types = operands.stream()
                    .map(Operand::type)
                    .filter(type -> type.kind() != TypeKind.NULL)
                    .distinct()
                    .map(Type::toString)
                    .collect(Collectors.joining(" with "));
            throw new BindingException("cannot " + verb + " " + types, location);
        }
        return common;
    }

    public Predicate condition(Operand operand) {
        if (operand instanceof Predicate predicate) {
            return predicate;
        }
        if (!fits(Type.BOOLEAN, operand)) {
            throw new BindingException("a condition must be BOOLEAN, not " + operand.type(), operand.location());
        }
        return Predicates.of(to(Type.BOOLEAN, operand));
    }

    /** Whether values of the two types are compared with no conversion. */
    public static boolean comparable(Type first, Type second) {
        return first.equals(second)
                || (first.isExactNumeric() && second.isExactNumeric())
                || (first.isPlainText() && second.isPlainText())
                || (first.kind() == TypeKind.CHAR && second.kind() == TypeKind.CHAR);
    }

    /** Whether this is a string literal. */
    public static boolean isText(Operand operand) {
        return operand instanceof LiteralOperand literal
                && !literal.isNull()
                && literal.type().equals(Type.STRING);
    }

    private static boolean comparableAsTheyAre(List<Operand> operands) {
        for (int i = 1; i < operands.size(); i++) {
            if (!comparable(operands.get(0).type(), operands.get(i).type())) {
                return false;
            }
        }
        return true;
    }

    /** The longest CHAR among operands that are otherwise VARCHARs, string literals and parameters, or else null. */
    private static @Nullable Type paddedType(List<Operand> operands) {
        Type longest = null;
        for (Operand operand : operands) {
            Type type = operand.type();
            if (type.kind() == TypeKind.CHAR) {
                longest = longest == null
                                || type.precision() == 0
                                || (longest.precision() > 0 && type.precision() > longest.precision())
                        ? type
                        : longest;
            } else if (!type.equals(Type.VARCHAR) && !isText(operand) && !CommonTypes.isUntyped(operand)) {
                return null;
            }
        }
        return longest;
    }

    private boolean canBeSpelt(Type type) {
        return type.kind() != TypeKind.NULL && (untypedStrings || !(type.isNumeric() || type.equals(Type.BOOLEAN)));
    }

    private Operand padded(Operand operand) {
        if (isText(operand) && ((LiteralOperand) operand).value() instanceof String text) {
            Type type = Type.padded(Math.max(1, text.codePointCount(0, text.length())));
            return parse(text, type, operand.location());
        }
        return operand.type().equals(Type.VARCHAR) ? to(Type.BPCHAR, operand) : operand;
    }

    private static LiteralOperand parse(String text, Type type, SourceLocation location) {
        try {
            return new LiteralOperand(LiteralText.parse(type, text), type, location);
        } catch (IllegalArgumentException e) {
            throw new BindingException(String.valueOf(e.getMessage()), location);
        }
    }
}
