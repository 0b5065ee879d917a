package com.darkcollective.relix.optimizer.internal.custom;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.typing.TypeRules;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.optimizer.RuleContext;

/** What a user's rule can ask about the plan that is being optimized. */
public record PlanContext(SymbolTable symbols, SchemaAnnotations annotations) implements RuleContext {
    @Override
    public Operand bind(Operand expression, RelNode input) {
        if (expression.containsAny(KindSet.SUBQUERIES)) {
            throw new BindingException("a rule cannot bind a subquery", expression.location());
        }
        if (!(expression instanceof AttributeOperand reference) || reference.isBound()) {
            return new TypeRules(symbols.functions(), new Coercions(false))
                    .check(expression, Lists.map(expression.operands(), part -> bind(part, input)));
        }
        Scope scope = new Scope();
        input.heading().forEach(scope::push);
        int position = scope.find(
                reference.column().qualifier(), reference.column().name(), new Scope.Frame(0, scope.size(), null));
        if (position < 0) {
            throw new BindingException(
                    "column " + reference.column() + (position == Scope.MISSING ? " is unknown" : " is ambiguous"),
                    reference.location());
        }
        return new AttributeOperand(scope.column(position), reference.location());
    }
}
