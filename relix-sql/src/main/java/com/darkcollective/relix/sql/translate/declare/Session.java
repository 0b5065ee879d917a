package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.TypeName;
import com.darkcollective.relix.sql.translate.scope.RelationLookup;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the statements of a schema share, as they would in a session of the database. */
final class Session {
    final Semantics semantics;
    final Relations relations;
    final RoutineStore routines;
    private final SymbolTable given;

    /** The relations that the open transaction has touched. */
    final Set<Relation> uncommitted = new LinkedHashSet<>();

    SourceText source;
    SearchPath path;

    /** Counts the statements. */
    int clock;

    int lastQuery = -2;

    /** Takes the fault of a change to what an earlier query may have read. */
    private final Consumer<RelixException> lateChanges;

    Session(SourceText source, Semantics semantics, SymbolTable given, Consumer<RelixException> lateChanges) {
        this.source = source;
        this.semantics = semantics;
        this.relations = new Relations(given, semantics);
        this.routines = new RoutineStore(given.routines());
        this.given = given.withOnly(routines);
        this.path = SearchPath.standard(semantics);
        this.lateChanges = lateChanges;
    }

    /** What names mean along a path, as it will be whenever they are looked up. */
    SymbolTable symbols(SearchPath along) {
        return given.asking(name -> Lists.map(relations.fits(name, along), Relation::declaration));
    }

    Translation translation() {
        return new Translation(source, semantics, symbols(path));
    }

    TypeDefinitions types(Consumer<Retyping> columns) {
        return new TypeDefinitions(routines, translation(), path, columns);
    }

    Type type(TypeName name, @Nullable Name collation) {
        return types(unchanged -> {}).type(name, collation);
    }

    @Nullable
    Relation find(RelationName name) {
        return relations.find(name, path);
    }

    Relation require(RelationName name, int at) {
        Relation found = find(name);
        return found != null ? found : relations.adopt(new RelationLookup(translation()).declaration(name, at));
    }

    /** The table of a name, which must be known. */
    TableDraft table(RelationName name, int at) {
        Relation relation = require(name, at);
        TableDraft draft = relation.draft();
        if (draft == null) {
            throw error(name + (relation.isDoubted() ? " is not known" : " is not a table"), at);
        }
        return draft;
    }

    /** Notes a change to what a relation means. All the queries of a text see the same declarations. */
    void change(Relation relation, int at) {
        if (lastQuery > relation.born) {
            lateChanges.accept(translation().unsupported("changing " + relation.name + " after a query", at));
        }
        relation.changed = true;
        uncommitted.add(relation);
    }

    /** Stops believing in a relation, and in all that takes its rows or its columns from it. */
    void doubt(Relation first, String reason, int at) {
        Deque<Relation> reached = new ArrayDeque<>(List.of(first));
        while (!reached.isEmpty()) {
            Relation relation = reached.pop();
            if (relation.dropped || (relation != first && (relation.isDoubted() || relation.materialized))) {
                continue;
            }
            change(relation, at);
            relation.become(Table.doubted(
                    relation.name,
                    relation == first ? reason : "it depends on " + first.name + ", and " + reason,
                    source.at(at)));
            reached.addAll(relation.readers);
            reached.addAll(relation.children());
        }
    }

    BindingException error(String problem, int at) {
        return new BindingException(problem, source.at(at));
    }
}
