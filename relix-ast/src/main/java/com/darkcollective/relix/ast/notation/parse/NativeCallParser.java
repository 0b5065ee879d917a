package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Reads {@code NATIVE(engine SYNTAX word(…) RETURNS type traits)}, a call that describes its own function. */
final class NativeCallParser {
    private NativeCallParser() {}

    static boolean isSyntax(Token token) {
        return Arrays.stream(NativeFunction.Syntax.values())
                .anyMatch(syntax -> token.is(syntax.name().split("_", -1)[0]));
    }

    static Operand call(Tokens tokens, CallParser calls, SourceLocation at) {
        tokens.next();
        tokens.expect("(");
        String engine = tokens.name("an engine").text();
        NativeFunction.Syntax syntax = tokens.oneOf(NativeFunction.Syntax.values());
        Name first = tokens.name("a function");
        Name word = tokens.accept(".") ? tokens.name("a function") : first;
        Operand call = calls.call(word, at);
        List<String> names = tokens.accept("NAMING")
                ? tokens.separated(() -> tokens.name("an argument").text())
                : List.of();
        boolean returnsSet = tokens.accept("SETOF");
        if (!returnsSet) {
            tokens.expect("RETURNS");
        }
        // Nothing vouches for what a script's function reads.
        Set<FunctionProperty> properties = returnsSet
                ? Set.of(FunctionProperty.READS_TABLES, FunctionProperty.RETURNS_SET)
                : Set.of(FunctionProperty.READS_TABLES);
        NativeFunction function =
                new NativeFunction(engine, syntax, word == first ? "" : first.text(), word.text(), names, properties);
        Type type = Literals.type(tokens);
        FunctionTraits traits = tokens.accept("VOLATILE") ? FunctionTraits.PURE.asVolatile() : FunctionTraits.PURE;
        traits = tokens.accept("STRICT") ? traits.asStrict() : traits;
        traits = tokens.accept("TOTAL") ? traits : traits.asFailing();
        boolean aggregates = tokens.accept("AGGREGATE");
        tokens.expect(")");
        if (call instanceof WindowCall window) {
            return new WindowCall(
                    resolved(window.function(), function, traits, type),
                    window.partitionBy(),
                    window.orderBy(),
                    window.frame(),
                    window.computedOffsets(),
                    at);
        }
        if (call instanceof AggregateCall aggregate) {
            return resolved(aggregate, function, traits, type);
        }
        return aggregates
                ? new AggregateCall(function, call.operands(), false, List.of(), null, traits, type, at)
                : new FunctionCall(function, call.operands(), traits, type, at);
    }

    private static AggregateCall resolved(
            AggregateCall call, NativeFunction function, FunctionTraits traits, Type type) {
        return new AggregateCall(
                function,
                call.arguments(),
                call.isDistinct(),
                call.orderBy(),
                call.filter(),
                traits,
                type,
                call.location());
    }
}
