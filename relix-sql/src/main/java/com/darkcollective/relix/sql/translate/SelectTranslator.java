package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.dialect.Semantics;
import com.darkcollective.relix.sql.syntax.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns a SELECT into δ π σ γ σ over its FROM clause, leaving out each operator that has nothing to do. */
public final class SelectTranslator {
    private final Translation translation;
    private final Select select;
    private final SourceLocation location;
    private final FromScope scope;
    private final ExprTranslator expressions;

    private SelectTranslator(Translation translation, Select select) {
        this.translation = translation;
        this.select = select;
        this.location = translation.source.at(select.at());
        this.scope = new FromScope(translation);
        this.expressions = new ExprTranslator(translation, scope);
    }

    /** The bound plan of a query. */
    public static RelNode translate(Select select, SourceText source, Semantics semantics, SymbolTable symbols) {
        RelNode plan = DeepStack.restartable(
                () -> new SelectTranslator(new Translation(source, semantics, symbols), select).plan());
        Limits.checkNodes(plan.size(), plan.location());
        // The body of each view was bound on its own. Binding the whole makes their identities unique.
        return plan.contains(Kind.VIEW) ? Binder.bind(plan, symbols).plan() : plan;
    }

    private RelNode plan() {
        RelNode plan = new FromTranslator(translation, scope, expressions).product(select.from(), location);
        if (select.where() != null) {
            plan = filter(expressions.condition(select.where(), "WHERE"), plan);
        }
        List<Output> outputs = SelectList.of(select, translation, scope, expressions);
        plan = isGrouped(outputs) ? grouped(outputs, plan) : project(outputs, plan);
        return select.distinct() ? new DistinctNode(plan, location) : plan;
    }

    private boolean isGrouped(List<Output> outputs) {
        return !select.groupBy().isEmpty()
                || select.having() != null
                || outputs.stream().anyMatch(output -> output.value().contains(Kind.AGGREGATE_CALL));
    }

    private RelNode grouped(List<Output> outputs, RelNode input) {
        GroupTranslator groups = new GroupTranslator(
                translation, new GroupKeys(translation, scope, expressions, outputs).of(select.groupBy()));
        List<Output> lifted = Lists.map(outputs, groups::lift);
        if (select.having() == null) {
            return project(lifted, groups.over(input, location));
        }
        Predicate having = translation.coercions.condition(groups.lift(expressions.operand(select.having())));
        return project(lifted, filter(having, groups.over(input, location)));
    }

    private static RelNode filter(Predicate condition, RelNode input) {
        return new SelectionNode(condition, input, condition.location());
    }

    private RelNode project(List<Output> outputs, RelNode input) {
        List<Column> columns = new ArrayList<>(outputs.size());
        Set<Column> handedOn = new HashSet<>();
        for (Output output : outputs) {
            if (output.value() instanceof AttributeOperand attribute
                    && attribute.column().name().equals(output.name())
                    && handedOn.add(attribute.column())) {
                columns.add(attribute.column());
            } else {
                columns.add(translation.columns.create(
                        null, output.name(), output.value().type()));
            }
        }
        boolean changesNothing = handedOn.size() == columns.size() && columns.equals(input.heading());
        return changesNothing ? input : new ProjectionNode(Lists.map(outputs, Output::value), columns, input, location);
    }
}
