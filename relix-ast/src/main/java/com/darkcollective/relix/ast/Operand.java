package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An expression. Its parts are listed by {@link #operands()} and replaced by {@link #withOperands}. */
public abstract sealed class Operand extends AstNode
        permits Predicate,
                AttributeOperand,
                LiteralOperand,
                ParameterOperand,
                ArithmeticOperand,
                NegationOperand,
                CastOperand,
                CaseOperand,
                FunctionCall,
                AggregateCall,
                WindowCall,
                ScalarSubquery {
    private final Type type;

    protected Operand(
            Kind kind,
            Type type,
            int effects,
            List<Operand> operands,
            @Nullable RelNode relation,
            SourceLocation location) {
        super(kind, location, type == Type.UNRESOLVED ? effects | UNBOUND : effects, relation, null, operands);
        this.type = type;
    }

    /** The type of the value, or {@link Type#UNRESOLVED} before binding. */
    public final Type type() {
        return type;
    }

    /** The expressions directly beneath this one. The relation of a {@link Subquery} is not among them. */
    public final List<Operand> operands() {
        return parts;
    }

    /** This expression, of the same type, over other operands. */
    public abstract Operand withOperands(List<Operand> operands);

    /** Rewrites each operand. Returns this expression itself when none changes. */
    public final Operand mapOperands(UnaryOperator<Operand> rewrite) {
        List<Operand> rewritten = Lists.rewrite(parts, rewrite);
        return rewritten == parts ? this : withOperands(rewritten);
    }

    /** The columns that a bound expression reads, through its subqueries too, in the order of their first use. */
    public final Set<Column> freeColumns() {
        return Correlation.of(this);
    }
}
