package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.sql.semantics.Semantics;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The WITH queries that a name can mean at the point being translated, innermost first. */
public final class WithScope {
    /** A WITH query, or within its own step, a recursion. */
    public static final class Definition {
        public final Name name;
        final List<Column> heading;
        final boolean mayFail;
        final @Nullable RelNode query;

        /** Whether it only holds a name, whose query cannot be read yet. */
        final boolean isReserved;

        public int reads;

        Definition(Name name, List<Column> heading, boolean mayFail, @Nullable RelNode query) {
            this.name = name;
            this.heading = heading;
            this.mayFail = mayFail;
            this.query = query;
            this.isReserved = query == null;
        }
    }

    private final Semantics semantics;
    private final Map<String, Deque<Definition>> byName = new HashMap<>();

    WithScope(Semantics semantics) {
        this.semantics = semantics;
    }

    public Definition open(Name name, RelNode definition) {
        return push(new Definition(name, definition.heading(), definition.mayFail(), definition));
    }

    /** Hides whatever else has the name of a query that is still to be defined. */
    public Definition reserve(Name name) {
        return push(new Definition(name, List.of(), false, null));
    }

    private Definition push(Definition opened) {
        byName.computeIfAbsent(opened.name.folded(), key -> new ArrayDeque<>()).push(opened);
        return opened;
    }

    public void close(Definition definition) {
        Objects.requireNonNull(byName.get(definition.name.folded())).remove(definition);
    }

    /** What a read in the present scope stands for. */
    public @Nullable RelNode queryOf(WithReferenceNode read) {
        Definition definition = find(read.name());
        return definition == null ? null : definition.query;
    }

    @Nullable
    Definition find(Name name) {
        Deque<Definition> namesakes = byName.get(name.folded());
        return namesakes == null
                ? null
                : namesakes.stream()
                        .filter(each -> semantics.refersTo(name, each.name))
                        .findFirst()
                        .orElse(null);
    }
}
