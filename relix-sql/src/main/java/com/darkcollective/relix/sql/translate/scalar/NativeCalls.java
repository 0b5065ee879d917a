package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.catalog.Overloads;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves calls and operators among the engine's own routines, where the library has nothing that means the same. */
public final class NativeCalls {
    private static final Set<Routine.Kind> OPERATORS = Set.of(Routine.Kind.OPERATOR);

    private final Translation translation;

    public NativeCalls(Translation translation) {
        this.translation = translation;
    }

    /** The portable reading of an expression or, if it has none, the native one. With neither, the former's fault stands. */
    public static <T extends @Nullable Operand> T either(Supplier<T> portable, Supplier<@Nullable T> own) {
        try {
            return portable.get();
        } catch (BindingException | SyntaxException notPortable) {
            T call = own.get();
            if (call == null) {
                throw notPortable;
            }
            return call;
        }
    }

    public Overloads overloads() {
        return new Overloads(translation.catalog());
    }

    /** The routine of these kinds that the dialect takes a call to mean, or null. */
    public Overloads.@Nullable Match resolve(Overloads.Call call, Set<Routine.Kind> kinds) {
        return translation.semantics.has(Convention.CHOOSES_OVERLOADS_BY_COST)
                ? overloads().anyOf(call, kinds)
                : overloads().resolve(call, kinds);
    }

    public List<Type> typesOf(List<Operand> arguments) {
        return Lists.map(arguments, translation::plainType);
    }

    public Overloads.@Nullable Match resolveOperator(String schema, String symbol, List<Type> operands) {
        return resolve(new Overloads.Call(schema, symbol, operands, List.of(), false), OPERATORS);
    }

    /** Null if no operator takes these operands. */
    public @Nullable Operand operator(String schema, String symbol, List<Operand> operands, SourceLocation location) {
        Overloads.Match match = resolveOperator(schema, symbol, typesOf(operands));
        return match == null
                ? null
                : call(function(NativeFunction.Syntax.OPERATOR, schema, List.of(), match), match, operands, location);
    }

    /** The operands of an operator, of which a constant with no type has the one that the operator takes it in. */
    public List<Operand> typedFor(String symbol, List<Operand> operands) {
        Overloads.Match match = resolveOperator("", symbol, typesOf(operands));
        return match == null ? operands : typedFor(match, operands);
    }

    public List<Operand> typedFor(Overloads.Match match, List<Operand> given) {
        return Lists.zip(
                given,
                match.parameters(),
                (value, type) -> isUntypedConstant(value) && !type.isOpaque() ? argument(value, type) : value);
    }

    public static boolean isUntypedConstant(Operand value) {
        return Coercions.isText(value)
                || (value.kind() == Kind.LITERAL && value.type().kind() == TypeKind.NULL);
    }

    /** A call of a built-in function that a form of syntax stands for. Null if none takes these arguments. */
    public @Nullable Operand function(String name, List<Operand> arguments, SourceLocation location) {
        Overloads.Match match = resolve(Overloads.Call.of(name, typesOf(arguments)), Set.of(Routine.Kind.FUNCTION));
        return match == null
                ? null
                : call(function(NativeFunction.Syntax.CALL, "", List.of(), match), match, arguments, location);
    }

    public NativeFunction function(
            NativeFunction.Syntax syntax, String schema, List<String> names, Overloads.Match match) {
        Set<FunctionProperty> properties = EnumSet.noneOf(FunctionProperty.class);
        if (match.routine().has(Routine.Trait.RETURNS_SET)) {
            properties.add(FunctionProperty.RETURNS_SET);
            translation.callsSets = true;
        }
        if (!match.isBuiltIn()) {
            properties.add(FunctionProperty.USER_DEFINED);
        }
        if (match.routine().has(Routine.Trait.READS_TABLES)) {
            properties.add(FunctionProperty.READS_TABLES);
        }
        if (match.routine().has(Routine.Trait.READS_THE_SESSION)) {
            properties.add(FunctionProperty.READS_THE_SESSION);
        }
        return new NativeFunction(
                translation.semantics.name(), syntax, schema, match.routine().name(), names, properties);
    }

    public Operand call(NativeFunction function, Overloads.Match match, List<Operand> given, SourceLocation location) {
        List<Operand> arguments = arguments(match, given);
        return new FunctionCall(
                function, arguments, traits(match, arguments), result(match.result(), arguments), location);
    }

    /** A form of syntax, which has no routine in the catalog. */
    public Operand form(
            NativeFunction.Syntax syntax,
            String word,
            List<Operand> operands,
            FunctionTraits traits,
            Type type,
            SourceLocation location) {
        return new FunctionCall(
                NativeFunction.of(translation.semantics.name(), syntax, word), operands, traits, type, location);
    }

    /** What has no type takes its parameter's. The engine converts any other argument itself, as it did in the query. */
    public List<Operand> arguments(Overloads.Match match, List<Operand> given) {
        return Lists.zip(given, match.parameters(), this::argument);
    }

    public Operand argument(Operand value, Type parameter) {
        if (Coercions.isTypedText(value)) {
            return value.operands().get(0);
        }
        if (!translation.plainType(value).equals(TypeCatalog.UNKNOWN)) {
            return value.type().kind() == TypeKind.NULL ? translation.coercions.to(Type.STRING, value) : value;
        }
        if (parameter.equals(TypeCatalog.ANY) || parameter.equals(TypeCatalog.RECORD)) {
            // The engine takes it just as the query gave it.
            return Coercions.isText(value)
                    ? new LiteralOperand(((LiteralOperand) value).value(), TypeCatalog.UNKNOWN, value.location())
                    : value;
        }
        return translation.coercions.to(parameter, value);
    }

    /** The conversions that the engine adds to the arguments are part of the call, and some can fail. */
    public FunctionTraits traits(Overloads.Match match, List<Operand> arguments) {
        Routine routine = match.routine();
        boolean converts =
                Lists.zip(arguments, match.parameters(), this::mayFailToConvert).contains(true);
        FunctionTraits traits =
                routine.has(Routine.Trait.VOLATILE) ? FunctionTraits.PURE.asVolatile() : FunctionTraits.PURE;
        if (routine.has(Routine.Trait.STRICT) && !match.gathers() && !routine.has(Routine.Trait.RETURNS_SET)) {
            traits = traits.asStrict();
        }
        if (routine.has(Routine.Trait.LEAKPROOF) && !converts) {
            return traits.asLeakproof();
        }
        return routine.has(Routine.Trait.TOTAL) && !converts ? traits : traits.asFailing();
    }

    private boolean mayFailToConvert(Operand argument, Type parameter) {
        Type type = translation.catalog().plain(argument.type());
        return !(type.equals(parameter)
                || parameter.equals(TypeCatalog.ANY)
                || (type.isPlainText() && parameter.isPlainText())
                || (type.isInteger() && parameter.isInteger()));
    }

    /** Text that is computed from collated text has its collation. */
    public static Type result(Type declared, List<Operand> arguments) {
        for (int i = 0; declared.isPlainText() && i < arguments.size(); i++) {
            if (!arguments.get(i).type().collation().isEmpty()) {
                return arguments.get(i).type();
            }
        }
        return declared;
    }

    /** The types of some arguments, for a message. */
    public static String describe(List<Operand> arguments) {
        return String.join(
                ", ", Lists.map(arguments, argument -> argument.type().toString()));
    }
}
