package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A part of a FROM clause: its plan, and what {@code *} gives. That is its own columns, which for a join are those that
 * USING merged, then those of its sides. {@code standIns} are merged columns that take the place of their left column
 * instead. It is listed only on demand, so a long chain of joins stays linear.
 */
record FromPart(
        RelNode plan,
        List<Column> own,
        Map<Column, Column> standIns,
        @Nullable FromPart left,
        @Nullable FromPart right) {
    static FromPart of(RelNode plan) {
        return new FromPart(plan, plan.heading(), Map.of(), null, null);
    }

    static FromPart of(RelNode plan, FromPart left, FromPart right) {
        return new FromPart(plan, List.of(), Map.of(), left, right);
    }

    /** This part with all of {@code *} as its own, so that the next listing does not go through its joins again. */
    FromPart listed(FromScope scope) {
        return new FromPart(plan, star(scope), Map.of(), null, null);
    }

    List<Column> star(FromScope scope) {
        Set<Column> columns = new LinkedHashSet<>();
        Map<Column, Column> outermost = new HashMap<>();
        Deque<FromPart> unlisted = new ArrayDeque<>(List.of(this));
        while (!unlisted.isEmpty()) {
            FromPart next = unlisted.pop();
            next.standIns.forEach((column, merged) -> outermost.put(column, outermost.getOrDefault(merged, merged)));
            next.own.stream()
                    .map(column -> outermost.getOrDefault(column, column))
                    .filter(column -> !scope.isMerged(column))
                    .forEach(columns::add);
            if (next.left != null && next.right != null) {
                unlisted.push(next.right);
                unlisted.push(next.left);
            }
        }
        return List.copyOf(columns);
    }
}
