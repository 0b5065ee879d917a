package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.sql.catalog.Overloads;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.TypeName;
import com.darkcollective.relix.sql.translate.scalar.Casts;
import com.darkcollective.relix.sql.translate.scalar.NativeCalls;
import com.darkcollective.relix.sql.translate.scalar.Operators;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one call as that of a function, an aggregate or a window function of the engine's own. */
final class NativeCallTranslator {
    private final Translation translation;
    private final Invocation given;
    private final Expr.Call call;

    NativeCallTranslator(Translation translation, Invocation given) {
        this.translation = translation;
        this.given = given;
        this.call = given.call();
    }

    /**
     * Whether the engine's function comes before the library's: it does if the user declared it, and for an argument of
     * the engine's own type, unless the library's only hands on or counts its arguments.
     */
    boolean precedes(@Nullable FunctionDefinition<?> library) {
        boolean takesAnyType = library != null
                && (library.has(FunctionProperty.GIVES_AN_ARGUMENT) || library.has(FunctionProperty.COUNTS));
        return (!takesAnyType
                        && Lists.any(
                                given.arguments(), argument -> argument.type().isOpaque()))
                || isDeclared();
    }

    /** The arguments for the library's function. A constant with no type that it takes as a number has the engine's type for it. */
    List<Operand> portableArguments(@Nullable FunctionDefinition<?> library) {
        List<Operand> arguments = given.arguments();
        if (library == null
                || library.has(FunctionProperty.GIVES_AN_ARGUMENT)
                || !Lists.any(arguments, NativeCalls::isUntypedConstant)) {
            return arguments;
        }
        Signature signature = library.typing()
                .signatureFor(Lists.map(
                        arguments, value -> NativeCalls.isUntypedConstant(value) ? LiteralOperand.of(null) : value));
        boolean numeric = signature != null
                && Lists.zip(
                                arguments,
                                signature.parameters(),
                                (value, type) -> NativeCalls.isUntypedConstant(value) && type.isNumeric())
                        .contains(true);
        Overloads.Match match = numeric ? match() : null;
        return match == null ? arguments : new NativeCalls(translation).typedFor(match, arguments);
    }

    private boolean isDeclared() {
        Overloads.Match match =
                translation.symbols.routines().routines(call.name().text()).isEmpty() ? null : match();
        return match != null && !match.isBuiltIn();
    }

    private Overloads.@Nullable Match match() {
        Set<Routine.Kind> kinds = call.withinGroup()
                ? Set.of(Routine.Kind.ORDERED_SET)
                : call.window() != null
                        ? Set.of(Routine.Kind.AGGREGATE, Routine.Kind.WINDOW)
                        : given.isScalar()
                                ? Set.of(Routine.Kind.FUNCTION, Routine.Kind.AGGREGATE)
                                : Set.of(Routine.Kind.AGGREGATE);
        NativeCalls natives = new NativeCalls(translation);
        return natives.resolve(
                new Overloads.Call(schema(), name(), natives.typesOf(arguments()), given.names(), given.isVariadic()),
                kinds);
    }

    private String name() {
        return translation.semantics.has(Convention.FOLDS_NAMES)
                ? call.name().text()
                : call.name().folded();
    }

    private String schema() {
        return call.schema() == null ? "" : call.schema().text();
    }

    /** What an ordered-set aggregate sorts are its last arguments. */
    private List<Operand> arguments() {
        return call.withinGroup()
                ? Lists.concat(given.arguments(), Lists.map(given.order(), SortKey::value))
                : given.arguments();
    }

    /** The call, or null if the engine has no such function. An aggregate is not yet over its window. */
    @Nullable
    Operand resolve() {
        NativeCalls natives = new NativeCalls(translation);
        boolean spellsAValue = given.isScalar()
                && given.arguments().size() == 1
                && Coercions.isText(given.arguments().get(0));
        Operand constant = spellsAValue && translation.semantics.has(Convention.NATIVE_FORMS) ? lookalike() : null;
        if (constant != null) {
            return constant;
        }
        Overloads.Match match = match();
        if (match == null) {
            return given.isScalar() && translation.semantics.has(Convention.NATIVE_FORMS) ? lookalike() : null;
        }
        NativeFunction.Syntax syntax = call.withinGroup()
                ? NativeFunction.Syntax.ORDERED_SET
                : given.isVariadic() ? NativeFunction.Syntax.VARIADIC : NativeFunction.Syntax.CALL;
        NativeFunction function = natives.function(syntax, schema(), given.names(), match);
        if (match.routine().kind() == Routine.Kind.FUNCTION) {
            return natives.call(function, match, given.arguments(), given.location());
        }
        List<Operand> all = natives.arguments(match, arguments());
        List<Operand> arguments = all.subList(0, given.arguments().size());
        List<SortKey> order = call.withinGroup()
                ? Lists.zip(
                        all.subList(arguments.size(), all.size()),
                        given.order(),
                        (value, key) -> new SortKey(value, key.order()))
                : given.order();
        Operand filter = given.filter();
        return new AggregateCall(
                function,
                arguments,
                call.distinct(),
                order,
                filter == null ? null : translation.coercions.condition(filter),
                match.routine().has(Routine.Trait.VOLATILE) ? FunctionTraits.UNKNOWN : FunctionTraits.PURE.asFailing(),
                NativeCalls.result(match.result(), all),
                given.location());
    }

    /** What is written as a call and is none: NULLIF, or a cast by the name of its type. */
    private @Nullable Operand lookalike() {
        List<Operand> arguments = given.arguments();
        if (arguments.size() == 2
                && translation.symbols.functions().read(call.name(), translation.semantics.name())
                        == ConditionalFunctions.NULL_IF) {
            return new Operators(translation).nullIf(arguments, given.location());
        }
        String words = (schema().isEmpty() || schema().equals("pg_catalog") ? "" : Quoting.quote(schema(), '"') + ".")
                + (call.name().isQuoted()
                        ? Quoting.quote(call.name().text(), '"')
                        : call.name().text());
        return arguments.size() == 1 && translation.catalog().find(Type.named(words)) != null
                ? Casts.cast(arguments.get(0), new TypeName(words, List.of(), call.at()), translation)
                : null;
    }

    RelixException unknown() {
        String name = (schema().isEmpty() ? "" : schema() + ".") + call.name();
        if (new NativeCalls(translation).overloads().exist(name())) {
            String clauses = given.isScalar() ? "" : " and these clauses";
            return translation.error(
                    name + " cannot be called with (" + NativeCalls.describe(arguments()) + ")" + clauses, call.at());
        }
        String hint = NearNames.hint(
                call.name().text(), translation.symbols.functions().names());
        String declare = translation.semantics.has(Convention.NATIVE_FORMS)
                ? (hint.isEmpty() ? "; declare" : " If not, declare") + " it with CREATE "
                        + (given.isScalar() ? "FUNCTION" : "AGGREGATE")
                        + " or CREATE EXTENSION in the schema, or give its database with --source"
                : "";
        return translation.error(
                (given.isScalar() ? "unknown function " : "unknown aggregate or window function ")
                        + name
                        + hint
                        + declare,
                call.at());
    }
}
