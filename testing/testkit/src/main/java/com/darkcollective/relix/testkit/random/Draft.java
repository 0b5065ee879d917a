package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A relation that is not bound yet, and its heading. */
record Draft(RelNode node, List<Field> fields) {
    /** The same heading on another node. */
    Draft under(RelNode other) {
        return new Draft(other, fields);
    }

    Draft loosened() {
        return new Draft(node, Lists.map(fields, Field::loosened));
    }

    Draft keeping(List<Field> kept) {
        return new Draft(ProjectionNode.keeping(Field.columns(kept), node), kept);
    }

    Draft where(Predicate condition) {
        return under(new SelectionNode(condition, node, SourceLocation.NONE));
    }

    /** The first column of each name. */
    Draft withUniqueNames() {
        Set<Name> seen = new HashSet<>();
        List<Field> kept =
                fields.stream().filter(field -> seen.add(field.column().name())).toList();
        return kept.size() == fields.size() ? this : keeping(kept);
    }

    boolean hasNameOf(Field other) {
        return fields.stream()
                .anyMatch(field -> field.column().name().equals(other.column().name()));
    }
}
