package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.View;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table or a view, which keeps its identity through renames. */
final class Relation {
    RelationName name;

    /** As the reader was given it, if it was. */
    @Nullable
    Declaration given;

    /** When it was made, in statements from the start. */
    int born;

    boolean changed;
    boolean dropped;
    boolean materialized;
    boolean rowSecurity;

    /** The query of a materialized view, for as long as it can be followed. */
    @Nullable
    RelNode query;

    /** The views that read it, and the tables whose foreign keys may refer to it. */
    final Set<Relation> readers = new LinkedHashSet<>();

    final Set<Relation> referrers = new LinkedHashSet<>();

    /** What it reads, if it is a view. */
    final Set<Relation> sources = new LinkedHashSet<>();

    /** The words of a view's definition. */
    Supplier<String> definition = () -> "";

    final List<Relation> partitions = new ArrayList<>();
    final List<Relation> heirs = new ArrayList<>();
    final List<Relation> parents = new ArrayList<>();

    /** The type of a table that is made OF one. */
    @Nullable
    Type type;

    private @Nullable Declaration declaration;
    private @Nullable TableDraft draft;

    Relation(RelationName name) {
        this.name = name;
    }

    void become(Declaration now) {
        declaration = now;
        draft = null;
        query = now instanceof Table table ? table.materializedQuery() : null;
        rowSecurity = now instanceof Table table && table.hasRowSecurity();
    }

    void become(TableDraft now) {
        declaration = null;
        draft = now;
    }

    Declaration declaration() {
        return draft != null ? draft.build() : Objects.requireNonNull(declaration);
    }

    @Nullable
    View view() {
        return declaration instanceof View view ? view : null;
    }

    boolean isDoubted() {
        return declaration instanceof Table table && table.doubt() != null;
    }

    /** Null unless it is a table that is known. */
    @Nullable
    TableDraft draft() {
        if (declaration instanceof Table table && table.doubt() == null) {
            become(new TableDraft(this, table));
        }
        return draft;
    }

    List<Relation> children() {
        return Lists.concat(partitions, heirs);
    }

    boolean contains(Relation other) {
        return other == this || Lists.any(children(), child -> child.contains(other));
    }
}
