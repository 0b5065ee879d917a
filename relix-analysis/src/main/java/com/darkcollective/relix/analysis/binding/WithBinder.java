package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.coercion.Widening;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds WITH queries, recursions and their reads. A {@code level} counts the views and functions around the node. */
final class WithBinder {
    private final BindingEnvironment environment;
    private final RelationBinder relations;
    private final WithNames names;

    WithBinder(BindingEnvironment environment, RelationBinder relations) {
        this.environment = environment;
        this.relations = relations;
        this.names = new WithNames(environment.symbols);
    }

    RelNode with(WithNode node, int level) {
        int start = environment.top();
        RelNode definition = relations.bind(node.definition());
        WithNames.Definition named =
                names.open(Kind.WITH, node.name(), environment.pop(start), definition.mayFail(), level);
        RelNode body = relations.bind(node.body());
        names.close(named);
        WithNode bound = new WithNode(named.unique(), definition, body, node.location());
        return node.isInlinable() ? bound.asInlinable() : bound;
    }

    RelNode recursion(RecursionNode node, int level) {
        int start = environment.top();
        RelNode seed = relations.bind(node.seed());
        List<Column> heading = environment.pop(start);
        WithNames.Definition named = names.open(Kind.RECURSION, node.name(), heading, false, level);
        RelNode step = relations.bind(node.step());
        names.close(named);
        List<Column> stepped = environment.pop(start);
        if (stepped.size() != heading.size() || heading.isEmpty()) {
            throw new BindingException(
                    "the seed of " + node.name() + " has " + heading.size() + " columns, and its step "
                            + stepped.size(),
                    node.location());
        }
        for (int i = 0; i < heading.size(); i++) {
            if (!CommonTypes.widens(stepped.get(i).type(), heading.get(i).type())) {
                throw new BindingException(
                        "column " + heading.get(i).name() + " is "
                                + heading.get(i).type() + " in the seed of " + node.name() + " but "
                                + stepped.get(i).type() + " in its step; cast the seed",
                        node.location());
            }
        }
        RelNode wideStep =
                Widening.to(Lists.map(heading, Column::type), step, environment.factory, environment.coercions);
        return new RecursionNode(
                named.unique(),
                seed,
                wideStep,
                node.mode(),
                environment.defineLike(heading, null, node.declaredColumns()),
                node.location());
    }

    /** A read of the WITH query or the recursion of this name, or null if none is in scope. */
    @Nullable
    RelNode reference(Name name, @Nullable Name alias, LeafNode node, int level) {
        WithNames.Definition definition = names.find(name, level);
        if (definition == null) {
            return null;
        }
        ReferenceBinder.refuseNarrowing(node);
        Name qualifier = alias == null ? name : alias;
        List<Column> columns = environment.defineLike(definition.heading(), qualifier, node.declaredColumns());
        return new WithReferenceNode(
                definition.unique(),
                qualifier.matches(definition.unique()) ? null : qualifier,
                columns,
                definition.mayFail(),
                node.location());
    }
}
