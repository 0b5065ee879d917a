package com.darkcollective.relix.analysis.typing;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.FunctionLibrary;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves calls against a function library. */
final class CallTypes {
    private final FunctionLibrary functions;
    private final Coercions coercions;

    CallTypes(FunctionLibrary functions, Coercions coercions) {
        this.functions = functions;
        this.coercions = coercions;
    }

    Operand scalar(FunctionCall call, List<Operand> arguments) {
        if (call.function() instanceof NativeFunction) {
            return call.withOperands(arguments);
        }
        ScalarFunction function = functions.scalar(call.name());
        if (function == null) {
            throw unknown(call.name(), call.location());
        }
        Signature signature = signature(function.name(), function.typing(), arguments, call.location());
        FunctionCall bound = new FunctionCall(
                function, convert(arguments, signature), signature.traits(), signature.result(), call.location());
        return call.synonym().isEmpty() ? bound : bound.withSynonym(call.synonym());
    }

    /** Types a call whose operands are already typed. */
    AggregateCall aggregate(AggregateCall call) {
        if (call.function() instanceof NativeFunction) {
            return call;
        }
        AggregateFunction function = functions.aggregate(call.name());
        if (function == null) {
            throw functions.scalar(call.name()) == null
                    ? unknown(call.name(), call.location())
                    : new BindingException(call.name() + " is not an aggregate", call.location());
        }
        if (!call.keys().isEmpty()) {
            if (function != Aggregates.GROUPING) {
                throw new BindingException(function + " takes no positions of keys", call.location());
            }
            List<Operand> bits = Collections.nCopies(call.keys().size(), LiteralOperand.of(null));
            Signature signature = signature(function.name(), function.typing(), bits, call.location());
            return new AggregateCall(
                            function,
                            List.of(),
                            false,
                            List.of(),
                            null,
                            signature.traits(),
                            signature.result(),
                            call.location())
                    .withKeys(call.keys());
        }
        Signature signature = signature(function.name(), function.typing(), call.arguments(), call.location());
        Operand filter = call.filter();
        List<Operand> arguments = convert(call.arguments(), signature);
        return new AggregateCall(
                function,
                arguments,
                call.isDistinct(),
                call.isDistinct() ? orderByConverted(call, arguments) : call.orderBy(),
                filter == null ? null : coercions.condition(filter),
                signature.traits(),
                signature.result(),
                call.location());
    }

    private Signature signature(Name name, Typing typing, List<Operand> arguments, SourceLocation location) {
        Signature signature = typing.signatureFor(arguments);
        if (signature == null && Lists.any(arguments, Coercions::isText)) {
            signature = withStringsUntyped(typing, arguments);
        }
        if (signature == null) {
            String types =
                    String.join(", ", Lists.map(arguments, each -> each.type().toString()));
            throw new BindingException(name + " cannot be called with (" + types + ")", location);
        }
        return signature;
    }

    /** Lets the other arguments decide what the string literals spell, as in {@code Coalesce(day, '2026-01-01')}. */
    private @Nullable Signature withStringsUntyped(Typing typing, List<Operand> arguments) {
        Signature guess = typing.signatureFor(
                Lists.map(arguments, each -> Coercions.isText(each) ? LiteralOperand.of(null) : each));
        for (int i = 0; guess != null && i < arguments.size(); i++) {
            if (Coercions.isText(arguments.get(i))
                    && !coercions.fits(guess.parameters().get(i), arguments.get(i))) {
                return null;
            }
        }
        return guess == null ? null : typing.signatureFor(convert(arguments, guess));
    }

    private List<Operand> convert(List<Operand> arguments, Signature signature) {
        Operand[] converted = new Operand[arguments.size()];
        boolean changed = false;
        for (int i = 0; i < converted.length; i++) {
            converted[i] = coercions.to(signature.parameters().get(i), arguments.get(i));
            changed |= converted[i] != arguments.get(i);
        }
        return changed ? FixedList.over(converted) : arguments;
    }

    private BindingException unknown(Name name, SourceLocation location) {
        return new BindingException(
                "unknown function " + name + NearNames.hint(name.text(), functions.names()), location);
    }

    /** The sort keys of a DISTINCT aggregate must be among its arguments, so they are converted with them. */
    private static List<SortKey> orderByConverted(AggregateCall call, List<Operand> converted) {
        return Lists.map(call.orderBy(), key -> {
            int position = call.arguments().indexOf(key.value());
            return position < 0 ? key : new SortKey(converted.get(position), key.order());
        });
    }
}
