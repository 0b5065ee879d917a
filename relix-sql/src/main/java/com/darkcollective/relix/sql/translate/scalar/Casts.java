package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.function.builtin.DateFunctions;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.function.builtin.RealFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextEditingFunctions;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.TypeName;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.List;

/** Gives a cast or a COLLATE its meaning in the source dialect. */
public final class Casts {
    private static final int MICROSECOND_DIGITS = 6;
    private static final int MOST_PLACES = 18;

    private Casts() {}

    /** A cast, with whatever its size does to the value. */
    public static Operand cast(Operand value, TypeName name, Translation translation) {
        Type type = SqlTypes.of(name, translation);
        // Of the casts between types that relix computes with, it lacks only those between a time and an interval.
        boolean ofTimes = (type.equals(Type.TIME) && value.type().equals(Type.INTERVAL))
                || (type.equals(Type.INTERVAL) && value.type().equals(Type.TIME));
        if (!translation.semantics.has(Convention.NATIVE_FORMS)
                || !(ofTimes || SqlTypes.saysMore(name, type, translation))) {
            return portable(value, name, type, translation);
        }
        NativeCalls natives = new NativeCalls(translation);
        return natives.form(
                NativeFunction.Syntax.CAST,
                name.spelling(),
                List.of(natives.argument(value, TypeCatalog.ANY)),
                FunctionTraits.PURE.asFailing(),
                type,
                value.location());
    }

    private static Operand portable(Operand value, TypeName name, Type type, Translation translation) {
        boolean sized = !name.modifiers().isEmpty();
        if (sized
                && (type.isOpaque()
                        || (!type.isText()
                                && !type.isNumeric()
                                && name.modifiers().get(0) < MICROSECOND_DIGITS))) {
            throw translation.unsupported("a cast to " + name.words() + " with a size", name.at());
        }
        if (!sized
                && type.isOpaque()
                && !translation.semantics.has(Convention.UNBOUNDED_DECIMALS)
                && value.type().isNumeric()) {
            throw translation.unsupported("a cast of a number to " + name.words(), name.at());
        }
        if (type.equals(Type.STRING)
                && Coercions.isText(value)
                && !translation.semantics.varyingText().equals(type)) {
            // A bare literal takes the type of the text that it meets. One that is cast does not.
            return new CastOperand(value, type, value.location());
        }
        if (!type.isPlainText()) {
            return converted(value, type, translation);
        }
        Operand text = value.type().kind() == TypeKind.STRING ? value : converted(value, type, translation);
        if (sized && translation.semantics.has(Convention.SIZED_TEXT)) {
            text = translation.call(
                    TextEditingFunctions.LEFT,
                    List.of(text, LiteralOperand.of(name.modifiers().get(0))),
                    value.location());
        }
        return text.type().isPlainText() ? translation.cast(text, type) : text;
    }

    /** A conversion, as the source dialect makes it. */
    public static Operand converted(Operand value, Type type, Translation translation) {
        if (translation.coercions.onlyTheEngineReads(type, value)) {
            return translation.coercions.to(type, value);
        }
        if (type.isInteger() && value.type().isInteger() && value.contains(Kind.PARAMETER)) {
            // It is an integer only if the value that is bound is one.
            return translation.cast(translation.cast(value, Type.NUMBER), type);
        }
        if (type.equals(Type.NUMBER) && value.type().equals(type) && translation.mayHoldAParameter(value)) {
            // The value that is bound may be a double.
            return new CastOperand(value, type, value.location());
        }
        if (type.isPlainText()
                && value.type().isFloatingPoint()
                && translation.semantics.has(Convention.SHOWS_FLOATING_POINT)) {
            return translation.call(
                    value.type().equals(Type.REAL) ? RealFunctions.REAL_TEXT : RealFunctions.FLOAT_TEXT,
                    List.of(value),
                    value.location());
        }
        if (type.isPlainText()
                && List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMPTZ).contains(value.type())
                && translation.semantics.has(Convention.ERA_AFTER_THE_DATE)) {
            return translation.call(DateFunctions.DATE_TEXT, List.of(value), value.location());
        }
        if (type.isPlainText() && value.type().equals(Type.INTERVAL)) {
            Operand text = translation.cast(value, type);
            for (List<String> change : translation.semantics.intervalSpellings()) {
                text = translation.call(
                        TextEditingFunctions.REPLACE,
                        Lists.concat(List.of(text), Lists.map(change, LiteralOperand::of)),
                        value.location());
            }
            return text;
        }
        if (value.type().isFloatingPoint()
                && type.kind() == TypeKind.DECIMAL
                && translation.semantics.has(Convention.UNBOUNDED_DECIMALS)) {
            // It is the digits that the number shows as a NUMERIC that are rounded.
            return translation.cast(translation.cast(value, Type.NUMBER), type);
        }
        Operand cast = translation.cast(type.isText() ? withItsPlaces(value, translation) : value, type);
        boolean rounds = cast instanceof CastOperand
                && type.isInteger()
                && value.type().isText()
                && translation.semantics.has(Convention.ROUNDS_TEXT_TO_INTEGERS);
        return rounds ? translation.cast(translation.cast(value, Semantics.ROUNDED_TEXT), type) : cast;
    }

    /** A decimal that was rounded to constant places shows that many. DuckDB adds none that it did not have. */
    private static Operand withItsPlaces(Operand value, Translation translation) {
        if (!(value instanceof FunctionCall call
                && call.type().equals(Type.NUMBER)
                && (call.is(NumericFunctions.ROUND) || call.is(NumericFunctions.TRUNC))
                && call.operands().size() == 2
                && call.operands().get(1) instanceof LiteralOperand literal
                && literal.value() instanceof Long places
                && places <= MOST_PLACES)) {
            return value;
        }
        long most = translation.semantics.has(Convention.UNBOUNDED_DECIMALS)
                ? places
                : call.operands().get(0).type().scale();
        return translation.cast(value, Type.decimal(38, (int) Math.max(0, Math.min(places, most))));
    }

    public static Operand collate(Operand value, Name collation, Translation translation) {
        boolean own = translation.semantics.has(Convention.NATIVE_FORMS);
        // A CHAR has no collation in a plan, so it can take only one under which the same values are equal.
        boolean keepsEquality = collation.text().matches("C|POSIX|default|ucs_basic|\\w+(\\.utf8|(-\\w+)*-x-icu)");
        if (own && (value.type().isOpaque() || (value.type().kind() == TypeKind.CHAR && keepsEquality))) {
            return new NativeCalls(translation)
                    .form(
                            NativeFunction.Syntax.COLLATE,
                            collation.text(),
                            List.of(value),
                            FunctionTraits.PURE.asStrict(),
                            value.type(),
                            value.location());
        }
        if (!value.type().isText() && value.type().kind() != TypeKind.NULL) {
            throw new BindingException("COLLATE takes text, not " + value.type(), value.location());
        }
        return CastOperand.of(
                value,
                own ? Type.collated(collation.text()) : SqlTypes.collated(Type.STRING, collation),
                value.location());
    }
}
