package com.darkcollective.relix.ast.predicate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** {@code value [NOT] LIKE pattern}. A pattern that ends in a lone escape is an error. */
public final class LikePredicate extends Predicate {
    private final String escape;
    private final boolean ignoresCase;
    private final boolean negated;

    public LikePredicate(
            Operand value,
            Operand pattern,
            String escape,
            boolean ignoresCase,
            boolean negated,
            SourceLocation location) {
        super(
                Kind.LIKE,
                mayEndInEscape(pattern, escape) ? MAY_FAIL : PURE,
                FixedList.of(value, pattern),
                null,
                location);
        this.escape = escape;
        this.ignoresCase = ignoresCase;
        this.negated = negated;
    }

    private static boolean mayEndInEscape(Operand pattern, String escape) {
        return !escape.isEmpty()
                && !(pattern instanceof LiteralOperand literal
                        && literal.value() instanceof String text
                        && !text.endsWith(escape));
    }

    public Operand value() {
        return operands().get(0);
    }

    public Operand pattern() {
        return operands().get(1);
    }

    /** The escape character, or the empty string for none. */
    public String escape() {
        return escape;
    }

    public boolean ignoresCase() {
        return ignoresCase;
    }

    public boolean isNegated() {
        return negated;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new LikePredicate(operands.get(0), operands.get(1), escape, ignoresCase, negated, location());
    }

    @Override
    protected Object attributes() {
        return List.of(escape, ignoresCase, negated);
    }
}
