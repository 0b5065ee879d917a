package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the items of GROUP BY. A number is a position in the select list, and a name that FROM lacks is an alias. */
final class GroupKeys {
    private final Translation translation;
    private final FromScope scope;
    private final ExprTranslator expressions;
    private final List<Output> outputs;
    private final Map<String, List<Output>> outputsByName;

    GroupKeys(Translation translation, FromScope scope, ExprTranslator expressions, List<Output> outputs) {
        this.translation = translation;
        this.scope = scope;
        this.expressions = expressions;
        this.outputs = outputs;
        this.outputsByName = outputs.stream()
                .collect(Collectors.groupingBy(output -> output.name().folded()));
    }

    List<Operand> of(List<Expr> items) {
        return Lists.map(items, item -> ExprTranslator.withoutAggregates(key(item), "GROUP BY"));
    }

    private Operand key(Expr item) {
        if (item instanceof Expr.Constant constant && constant.value() instanceof Long position) {
            if (position < 1 || position > outputs.size()) {
                throw translation.error("the select list has no position " + position, item.at());
            }
            return outputs.get(position.intValue() - 1).value();
        }
        Operand aliased = item instanceof Expr.Reference name && name.table() == null && !scope.hasColumn(name.name())
                ? aliased(name)
                : null;
        return aliased == null ? expressions.operand(item) : aliased;
    }

    private @Nullable Operand aliased(Expr.Reference alias) {
        Operand found = null;
        for (Output output : outputsByName.getOrDefault(alias.name().folded(), List.of())) {
            if (translation.semantics.refersTo(alias.name(), output.name())) {
                if (found != null && !found.equals(output.value())) {
                    throw translation.error(
                            alias.name() + " is ambiguous: two items of the select list have that name", alias.at());
                }
                found = output.value();
            }
        }
        return found;
    }
}
