package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function from a group of rows to a value. */
public final class AggregateFunction extends FunctionDefinition<AggregateFunction> {
    /** Computes a call from the arguments of every row of a group, NULLs included. It returns and fails as a scalar function does. */
    @FunctionalInterface
    public interface Implementation {
        @Nullable
        Object apply(List<List<@Nullable Object>> rows, Type result);
    }

    /** Computes a call for one row of a window. It returns and fails as a scalar function does. */
    @FunctionalInterface
    public interface WindowImplementation {
        @Nullable
        Object apply(WindowRow row);
    }

    private final boolean needsWindow;
    private @Nullable Implementation implementation;
    private @Nullable WindowImplementation windowImplementation;
    private @Nullable LiteralOperand ofNoRows;
    private @Nullable UnaryOperator<AggregateFunction> rollUp;
    private @Nullable Function<AggregateCall, Operand> split;

    private AggregateFunction(Name name, Typing typing, boolean needsWindow) {
        super(name, typing);
        this.needsWindow = needsWindow;
    }

    private AggregateFunction(AggregateFunction original) {
        super(original);
        needsWindow = original.needsWindow;
        implementation = original.implementation;
        windowImplementation = original.windowImplementation;
        ofNoRows = original.ofNoRows;
        rollUp = original.rollUp;
        split = original.split;
    }

    @Override
    AggregateFunction copy() {
        return new AggregateFunction(this);
    }

    /** Declares an aggregate. That is enough to optimize calls of it. */
    public static AggregateFunction of(String name, Typing typing) {
        return new AggregateFunction(Name.of(name), typing, false);
    }

    /** Declares a function, such as RANK, that has a meaning only over a window. */
    public static AggregateFunction overWindow(String name, Typing typing) {
        return new AggregateFunction(Name.of(name), typing, true);
    }

    /** The definition that a bound call holds. */
    public static AggregateFunction calledBy(AggregateCall call) {
        return (AggregateFunction) FunctionDefinition.calledBy(call);
    }

    /** This function, with a way for relix to compute it. */
    public AggregateFunction implementedBy(Implementation body) {
        AggregateFunction copy = copy();
        copy.implementation = body;
        return copy;
    }

    /** This function, with a way for relix to compute it from a row's place in its window. */
    public AggregateFunction implementedByPlace(WindowImplementation body) {
        AggregateFunction copy = copy();
        copy.windowImplementation = body;
        return copy;
    }

    /** Its value for no rows, which may be null and is of the result's type. */
    public AggregateFunction onEmptyInput(@Nullable Object value) {
        AggregateFunction copy = copy();
        copy.ofNoRows = LiteralOperand.of(value);
        return copy;
    }

    /** Its value for a group is this aggregate of its values for the parts of the group, as a count is a sum of counts. */
    public AggregateFunction rollsUpAs(AggregateFunction total) {
        AggregateFunction copy = copy();
        copy.rollUp = own -> total;
        return copy;
    }

    /** Its value for a group is its own value over those for the parts of the group. */
    public AggregateFunction rollsUp() {
        AggregateFunction copy = copy();
        copy.rollUp = UnaryOperator.identity();
        return copy;
    }

    /** Restates a call on exact numbers as an expression over aggregates that roll up. */
    public AggregateFunction splitsAs(Function<AggregateCall, Operand> parts) {
        AggregateFunction copy = copy();
        copy.split = parts;
        return copy;
    }

    public boolean needsWindow() {
        return needsWindow;
    }

    /** Null if it has none, or is native. */
    public @Nullable Implementation implementation() {
        return engine() == null ? implementation : null;
    }

    /** Null if it has none, or is native. */
    public @Nullable WindowImplementation windowImplementation() {
        return engine() == null ? windowImplementation : null;
    }

    /** Null if that is not known. */
    public @Nullable LiteralOperand valueOnEmptyInput() {
        return ofNoRows;
    }

    /** The aggregate that combines its values for the parts of a group, or null if none does. */
    public @Nullable AggregateFunction rollUp() {
        return rollUp == null ? null : rollUp.apply(this);
    }

    /** A bound call as an expression over aggregates that roll up, or the call itself if it does not split. */
    public static Operand split(AggregateCall call) {
        Function<AggregateCall, Operand> parts = calledBy(call).split;
        return parts != null
                        && Lists.all(call.arguments(), value -> value.type().isExactNumeric())
                ? parts.apply(call)
                : call;
    }
}
