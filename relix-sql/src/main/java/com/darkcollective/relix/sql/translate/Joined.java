package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A part of a FROM clause: its plan, and what {@code *} gives. That is its own columns, which for a join are those that
 * USING merged, then those of its sides. It is listed only on demand, so a long chain of joins stays linear.
 */
record Joined(
        RelNode plan,
        List<Column> own,
        @Nullable Joined left,
        @Nullable Joined right) {
    static Joined of(RelNode plan) {
        return new Joined(plan, plan.heading(), null, null);
    }

    List<Column> star(FromScope scope) {
        Set<Column> columns = new LinkedHashSet<>();
        Deque<Joined> unlisted = new ArrayDeque<>(List.of(this));
        while (!unlisted.isEmpty()) {
            Joined next = unlisted.pop();
            next.own.stream().filter(column -> !scope.isMerged(column)).forEach(columns::add);
            if (next.left != null && next.right != null) {
                unlisted.push(next.right);
                unlisted.push(next.left);
            }
        }
        return List.copyOf(columns);
    }
}
