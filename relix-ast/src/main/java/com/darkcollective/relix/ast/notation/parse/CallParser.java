package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.WindowFrame.Bound;
import com.darkcollective.relix.ast.operand.WindowFrame.Exclusion;
import com.darkcollective.relix.ast.operand.WindowFrame.Unit;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a call. Only a clause that no scalar function takes makes it an aggregate here; binding finds the others. */
final class CallParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;

    CallParser(Tokens tokens, ExpressionParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    Operand call(Name name, SourceLocation at) {
        tokens.expect("(");
        if (tokens.at("#")) {
            List<List<Integer>> keys = tokens.separated(this::positions);
            tokens.expect(")");
            return new AggregateCall(name, List.of(), false, List.of(), null, at).withKeys(keys);
        }
        boolean distinct = tokens.accept("DISTINCT");
        boolean star = tokens.accept("*");
        List<Operand> arguments =
                star || (!distinct && tokens.at(")")) ? List.of() : tokens.separated(expressions::expression);
        List<SortKey> orderBy = orderBy();
        tokens.expect(")");
        Operand filter = filter();
        boolean windowed = tokens.accept("OVER", "(");
        if (!distinct && !star && orderBy.isEmpty() && filter == null && !windowed) {
            return new FunctionCall(name, arguments, at);
        }
        AggregateCall aggregate = new AggregateCall(name, arguments, distinct, orderBy, filter, at);
        return windowed ? window(aggregate) : aggregate;
    }

    /** The keys of one bit of GROUPING, such as {@code #2} or {@code #1#3}. */
    private List<Integer> positions() {
        List<Integer> positions = new ArrayList<>();
        tokens.expect("#");
        do {
            positions.add(tokens.ordinal() - 1);
        } while (tokens.accept("#"));
        return positions;
    }

    private List<SortKey> orderBy() {
        return tokens.accept("ORDER", "BY") ? tokens.separated(expressions::sortKey) : List.of();
    }

    private @Nullable Operand filter() {
        if (!tokens.accept("FILTER", "(")) {
            return null;
        }
        tokens.expect("WHERE");
        Operand condition = expressions.expression();
        tokens.expect(")");
        return condition;
    }

    private Operand window(AggregateCall function) {
        List<Operand> partitionBy =
                tokens.accept("PARTITION", "BY") ? tokens.separated(expressions::expression) : List.of();
        List<SortKey> orderBy = orderBy();
        List<Operand> computed = new ArrayList<>();
        WindowFrame frame =
                tokens.at("ROWS") || tokens.at("RANGE") || tokens.at("GROUPS") ? frame(computed) : WindowFrame.DEFAULT;
        tokens.expect(")");
        return new WindowCall(function, partitionBy, orderBy, frame, computed, function.location());
    }

    private WindowFrame frame(List<Operand> computed) {
        Unit unit = tokens.oneOf(Unit.values());
        boolean between = tokens.accept("BETWEEN");
        LiteralOperand startOffset = Literals.literal(tokens);
        Bound start = bound(startOffset, computed);
        LiteralOperand endOffset = null;
        Bound end = Bound.CURRENT_ROW;
        if (between) {
            tokens.expect("AND");
            endOffset = Literals.literal(tokens);
            end = bound(endOffset, computed);
        }
        Exclusion exclusion = tokens.accept("EXCLUDE") ? tokens.oneOf(Exclusion.values()) : Exclusion.NO_OTHERS;
        return new WindowFrame(unit, start, startOffset, end, endOffset, exclusion);
    }

    /** An offset that is not a constant stands in parentheses. */
    private Bound bound(@Nullable LiteralOperand offset, List<Operand> computed) {
        boolean isComputed = offset == null && tokens.accept("(");
        if (isComputed) {
            computed.add(expressions.expression());
            tokens.expect(")");
        }
        return tokens.oneOf(
                offset == null && !isComputed
                        ? new Bound[] {Bound.UNBOUNDED_PRECEDING, Bound.CURRENT_ROW, Bound.UNBOUNDED_FOLLOWING}
                        : new Bound[] {Bound.PRECEDING, Bound.FOLLOWING});
    }
}
