package com.darkcollective.relix.ast.notation.print;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Subqueries;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** An operator together with its spelling in the whole plan, for whatever draws a tree. Needs a {@link DeepStack}. */
public final class Outline {
    private final RelNode operator;
    private final RelNode spelt;

    private Outline(RelNode operator, RelNode spelt) {
        this.operator = operator;
        this.spelt = spelt;
    }

    public static Outline of(RelNode plan) {
        return new Outline(plan, (RelNode) Unbinder.unbind(plan));
    }

    public RelNode operator() {
        return operator;
    }

    public List<Outline> inputs() {
        return paired(operator.children(), spelt.children());
    }

    /** The operator without its inputs and with names for its subqueries, cut before each ∧ at the top of its condition. */
    public List<String> label(Function<Outline, String> subqueryNames) {
        IdentityHashMap<RelNode, Outline> subqueries = new IdentityHashMap<>();
        paired(Subqueries.of(operator), Subqueries.of(spelt))
                .forEach(subquery -> subqueries.put(subquery.spelt, subquery));
        return Printer.label(spelt, subquery -> subqueryNames.apply(Objects.requireNonNull(subqueries.get(subquery))));
    }

    /** Unbinding keeps the shape of a plan. */
    private static List<Outline> paired(List<RelNode> operators, List<RelNode> spelt) {
        return Lists.zip(operators, spelt, Outline::new);
    }
}
