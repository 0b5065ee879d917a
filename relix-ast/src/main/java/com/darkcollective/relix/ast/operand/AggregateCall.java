package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of an aggregate in a γ, or of any window function in a {@link WindowCall}. {@code COUNT(*)} has no
 * arguments. Nor has a bound {@code GROUPING}, which names {@linkplain #keys keys} of its γ by position. */
public final class AggregateCall extends Operand {
    private final Name name;
    private final @Nullable ResolvedFunction function;
    private final boolean distinct;
    private final int arity;
    private final List<List<Integer>> keys;
    private final List<SortOrder> orders;
    private final FunctionTraits traits;

    public AggregateCall(
            ResolvedFunction function,
            List<Operand> arguments,
            boolean distinct,
            List<SortKey> orderBy,
            @Nullable Operand filter,
            FunctionTraits traits,
            Type type,
            SourceLocation location) {
        this(function.name(), function, arguments, FixedList.of(), distinct, orderBy, filter, traits, type, location);
    }

    private AggregateCall(
            Name name,
            @Nullable ResolvedFunction function,
            List<Operand> arguments,
            List<List<Integer>> keys,
            boolean distinct,
            List<SortKey> orderBy,
            @Nullable Operand filter,
            FunctionTraits traits,
            Type type,
            SourceLocation location) {
        super(
                Kind.AGGREGATE_CALL,
                type,
                FunctionCall.effects(traits),
                parts(arguments, orderBy, filter),
                null,
                location);
        this.name = name;
        this.function = function;
        this.distinct = distinct;
        this.arity = arguments.size();
        this.keys = keys;
        this.orders = orderBy.isEmpty() ? FixedList.of() : FixedList.copyOf(Lists.map(orderBy, SortKey::order));
        this.traits = traits;
    }

    /** An unbound call. */
    public AggregateCall(
            Name name,
            List<Operand> arguments,
            boolean distinct,
            List<SortKey> orderBy,
            @Nullable Operand filter,
            SourceLocation location) {
        this(
                name,
                null,
                arguments,
                FixedList.of(),
                distinct,
                orderBy,
                filter,
                FunctionTraits.UNKNOWN,
                Type.UNRESOLVED,
                location);
    }

    private static List<Operand> parts(List<Operand> arguments, List<SortKey> orderBy, @Nullable Operand filter) {
        if (orderBy.isEmpty() && filter == null) {
            return arguments;
        }
        List<Operand> parts = Lists.concat(arguments, Lists.map(orderBy, SortKey::value));
        if (filter != null) {
            parts.add(filter);
        }
        return parts;
    }

    /** The function that is called, or null before binding. */
    public @Nullable ResolvedFunction function() {
        return function;
    }

    public boolean is(ResolvedFunction other) {
        return function == other;
    }

    /** False before binding. */
    public boolean has(FunctionProperty property) {
        return function != null && function.has(property);
    }

    public Name name() {
        return name;
    }

    public List<Operand> arguments() {
        return arity == operands().size() ? operands() : operands().subList(0, arity);
    }

    /**
     * For each bit of {@code GROUPING}, the highest first, positions of keys among the items of its γ. The bit is set
     * where the grouping set has none of them. Any other call has no bits.
     */
    public List<List<Integer>> keys() {
        return keys;
    }

    /** A call that has these {@link #keys}, and no operands. */
    public AggregateCall withKeys(List<List<Integer>> positions) {
        return new AggregateCall(
                name,
                function,
                FixedList.of(),
                FixedList.copyOf(Lists.map(positions, List::copyOf)),
                false,
                FixedList.of(),
                null,
                traits,
                type(),
                location());
    }

    public boolean isDistinct() {
        return distinct;
    }

    /** The order in which the function is given its rows. */
    public List<SortKey> orderBy() {
        return orderIn(operands());
    }

    /** The condition that a row must meet before its arguments are evaluated. */
    public @Nullable Operand filter() {
        return filterIn(operands());
    }

    public FunctionTraits traits() {
        return traits;
    }

    /** A call of another aggregate over the rows of this one, in any order. */
    public AggregateCall overSameRows(ResolvedFunction other, Type type, List<Operand> arguments) {
        return new AggregateCall(other, arguments, distinct, FixedList.of(), filter(), traits, type, location());
    }

    private List<SortKey> orderIn(List<Operand> parts) {
        return orders.isEmpty()
                ? FixedList.of()
                : Lists.zip(parts.subList(arity, arity + orders.size()), orders, SortKey::new);
    }

    private @Nullable Operand filterIn(List<Operand> parts) {
        return parts.size() > arity + orders.size() ? parts.get(parts.size() - 1) : null;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        if (operands == operands()) {
            return this;
        }
        return new AggregateCall(
                name,
                function,
                arity == operands.size() ? operands : operands.subList(0, arity),
                keys,
                distinct,
                orderIn(operands),
                filterIn(operands),
                traits,
                type(),
                location());
    }

    @Override
    protected Object attributes() {
        return List.of(
                function instanceof NativeFunction own ? own.identity() : name.folded(),
                distinct,
                arity,
                keys.isEmpty() ? orders : keys);
    }
}
