package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.value.UndecidedException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates the operators that name a relation: WITH and recursion. */
final class NamedRelations {
    private NamedRelations() {}

    static Relation with(WithNode node, Environment outer) {
        return Relations.evaluate(node.body(), outer.naming(node.name(), new Definition(node.definition(), outer)));
    }

    static Relation recursion(RecursionNode node, Environment outer) {
        List<Type> types = Lists.map(node.declaredColumns(), Column::type);
        Set<Row> seen = new HashSet<>();
        List<Row> found = new ArrayList<>();
        Relation produced = Relations.evaluate(node.seed(), outer);
        while (true) {
            Relation last = produced.filter(row -> node.mode() == MaterializationMode.BAG || seen.add(row.key(types)));
            if (last.rows().isEmpty()) {
                return new Relation(node.declaredColumns(), found);
            }
            found.addAll(last.rows());
            int limit = outer.run().recursionLimit();
            if (found.size() > limit) {
                throw new UndecidedException(
                        "the recursion " + node.name() + " has not ended within the limit of " + limit + " rows");
            }
            produced = Relations.evaluate(node.step(), outer.naming(node.name(), reader -> last));
        }
    }

    /** A relation that is evaluated at its first read, where it was written. */
    private static final class Definition implements Environment.Source {
        private final RelNode node;
        private final Environment written;
        private @Nullable Relation rows;

        Definition(RelNode node, Environment written) {
            this.node = node;
            this.written = written;
        }

        @Override
        public Relation read(Environment reader) {
            if (rows == null) {
                rows = Relations.evaluate(node, written.enteredFrom(reader, node));
            }
            return rows;
        }
    }
}
