package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.OptionalLong;

/**
 * λ: skips {@code offset} rows and returns at most {@code count}; a NULL count means all. Each is evaluated once for
 * the whole input, and may read an outer row but none of the input's.
 */
public final class LimitNode extends UnaryNode {

    public LimitNode(Operand offset, Operand count, RelNode input, SourceLocation location) {
        super(Kind.LIMIT, effects(offset, count), input, FixedList.of(offset, count), FixedList.of(), location);
    }

    /** What is not a literal may turn out to be negative. */
    static int effects(Operand offset, Operand count) {
        return offset instanceof LiteralOperand && count instanceof LiteralOperand ? PURE : MAY_FAIL;
    }

    public Operand offset() {
        return expressions().get(0);
    }

    public Operand count() {
        return expressions().get(1);
    }

    public OptionalLong constantOffset() {
        return constant(offset());
    }

    public OptionalLong constantCount() {
        return constant(count());
    }

    private static OptionalLong constant(Operand bound) {
        return bound instanceof LiteralOperand literal && literal.value() instanceof Long value
                ? OptionalLong.of(value)
                : OptionalLong.empty();
    }

    @Override
    RelNode over(RelNode input) {
        return new LimitNode(offset(), count(), input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new LimitNode(expressions.get(0), expressions.get(1), input(), location());
    }
}
