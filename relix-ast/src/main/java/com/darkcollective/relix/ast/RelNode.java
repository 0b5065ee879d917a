package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.Binding;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A relation. Every operator has the same three lists, so a traversal names only the operators that it cares about:
 * its {@link #children()}, the {@link #expressions()} that it evaluates, and the {@link #declaredColumns()} that it declares.
 */
public abstract sealed class RelNode extends AstNode permits LeafNode, UnaryNode, BinaryNode {
    private final FixedList<Column> columns;

    /**
     * The free columns, once they are worked out. Or else the {@link Binding} of the root of a whole plan, which has none.
     * One field serves both, since every node pays for it. Threads that race to set it leave a true, immutable value.
     */
    private @Nullable Object scope;

    protected RelNode(
            Kind kind,
            int effects,
            @Nullable RelNode first,
            @Nullable RelNode second,
            List<Operand> expressions,
            List<Column> columns,
            SourceLocation location) {
        this(kind, effects, first, second, expressions, FixedList.copyOf(columns), location);
    }

    private RelNode(
            Kind kind,
            int effects,
            @Nullable RelNode first,
            @Nullable RelNode second,
            List<Operand> expressions,
            FixedList<Column> columns,
            SourceLocation location) {
        super(
                kind,
                location,
                columns.isEmpty() || columns.get(0).isResolved() ? effects : effects | UNBOUND,
                first,
                second,
                expressions);
        this.columns = columns;
    }

    /** The inputs, left to right. */
    public abstract List<RelNode> children();

    /** Rewrites each input, left to right. Returns this node itself when none changes. */
    public abstract RelNode mapChildren(UnaryOperator<RelNode> rewrite);

    public final List<Operand> expressions() {
        return parts;
    }

    /** The columns that this node lists itself; none if it only hands on its inputs'. Its output is {@link #heading()}. */
    public final List<Column> declaredColumns() {
        return columns;
    }

    /** This operator, over the same inputs, with other expressions and columns. */
    public abstract RelNode with(List<Operand> expressions, List<Column> columns);

    /** Rewrites each expression. Returns this node itself when none changes. */
    public final RelNode mapExpressions(UnaryOperator<Operand> rewrite) {
        List<Operand> rewritten = Lists.rewrite(parts, rewrite);
        return rewritten == parts ? this : with(rewritten, columns);
    }

    /**
     * The output columns of a bound relation, in order. No column is in it twice, though a name may be. It is not
     * stored, and over joins takes time in proportion to their number.
     *
     * @throws IllegalStateException if the relation is not bound
     */
    public final List<Column> heading() {
        if (!isBound()) {
            throw new IllegalStateException("only a bound relation has a heading; bind or optimize it first");
        }
        return Headings.of(this);
    }

    /** The columns that a bound relation reads but does not define. It is correlated if there are any. */
    @SuppressWarnings("unchecked")
    public final Set<Column> freeColumns() {
        Object known = scope;
        if (known == null) {
            known = Correlation.of(this);
            scope = known;
        }
        return known instanceof Binding ? Set.of() : (Set<Column>) known;
    }
}
