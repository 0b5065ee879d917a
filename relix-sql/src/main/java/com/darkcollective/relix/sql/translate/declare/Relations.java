package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.translate.scope.RelationKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables and views as the statements have left them so far, on top of those that the reader was given. */
final class Relations {
    private final Semantics semantics;
    private final SymbolTable given;
    private final Map<String, List<Relation>> namesakes = new HashMap<>();
    private final Set<Relation> all = new LinkedHashSet<>();
    private final Map<RelationKey, Declaration> removed = new LinkedHashMap<>();

    /** The table of each index that has a name. */
    final Map<RelationKey, Relation> indexed = new HashMap<>();

    Relations(SymbolTable given, Semantics semantics) {
        this.semantics = semantics;
        this.given = given;
        Lists.concat(given.declarations(), given.doubted()).forEach(this::adopt);
        for (Relation relation : all) {
            if (relation.declaration() instanceof Table table) {
                table.indexes().forEach(index -> nameIndex(index.name(), relation));
                table.foreignKeys()
                        .forEach(key -> refer(relation, key.referencedTable(), SearchPath.standard(semantics)));
                RelNode query = table.materializedQuery();
                if (query != null && query.isBound()) {
                    relation.materialized = true;
                    read(relation, query, SearchPath.standard(semantics));
                }
            } else if (relation.declaration() instanceof View view
                    && view.body().isBound()) {
                read(relation, view.body(), SearchPath.standard(semantics));
            }
        }
    }

    /** Takes in what was given, or what a catalog describes. */
    Relation adopt(Declaration declaration) {
        Relation relation = add(declaration.name());
        relation.become(declaration);
        relation.given = declaration;
        relation.born = -1;
        return relation;
    }

    /** To hide one that was given, a new relation needs its spelling: {@code public.t}, or {@code t}. */
    Relation add(RelationName written) {
        Declaration hidden = removed.get(key(written));
        RelationName name = hidden == null ? written : hidden.name();
        Relation relation = new Relation(name);
        all.add(relation);
        namesakes(name).add(relation);
        return relation;
    }

    void remove(Relation relation) {
        all.remove(relation);
        namesakes(relation.name).remove(relation);
        relation.dropped = true;
        withdraw(relation);
    }

    void rename(Relation relation, RelationName name) {
        namesakes(relation.name).remove(relation);
        withdraw(relation);
        relation.name = name;
        namesakes(name).add(relation);
    }

    private void withdraw(Relation relation) {
        if (relation.given != null) {
            removed.put(key(relation.given.name()), relation.given);
            relation.given = null;
        }
    }

    private List<Relation> namesakes(RelationName name) {
        return namesakes.computeIfAbsent(name.name().folded(), key -> new ArrayList<>(1));
    }

    List<Relation> all() {
        return List.copyOf(all);
    }

    RelationKey key(RelationName name) {
        return RelationKey.of(name, semantics);
    }

    /** What has this very name, where no schema means the default one. */
    @Nullable
    Relation at(RelationName name) {
        RelationKey key = key(name);
        for (Relation each : namesakes.getOrDefault(name.name().folded(), List.of())) {
            if (key(each.name).equals(key)) {
                return each;
            }
        }
        return null;
    }

    /** What a name can mean: the first along the path, or else any so named. */
    List<Relation> fits(RelationName name, SearchPath path) {
        Name schema = name.schema();
        for (Name each : schema == null ? path.schemas() : List.of(schema)) {
            Relation found = at(new RelationName(each, name.name()));
            if (found != null) {
                return List.of(found);
            }
        }
        return namesakes.getOrDefault(name.name().folded(), List.of()).stream()
                .filter(each -> (schema == null || schema.matches(each.name.schema()))
                        && semantics.refersTo(name.name(), each.name.name()))
                .toList();
    }

    @Nullable
    Relation find(RelationName name, SearchPath path) {
        List<Relation> fits = fits(name, path);
        return fits.size() == 1 ? fits.get(0) : null;
    }

    void nameIndex(@Nullable Name index, Relation table) {
        if (index != null) {
            indexed.put(key(new RelationName(table.name.schema(), index)), table);
        }
    }

    void refer(Relation table, RelationName referenced, SearchPath path) {
        Relation target = find(referenced, path);
        if (target != null) {
            target.referrers.add(table);
        }
    }

    /** Notes what a view reads, in place of what it read. */
    void read(Relation view, @Nullable RelNode body, SearchPath path) {
        view.sources.forEach(source -> source.readers.remove(view));
        view.sources.clear();
        for (AstNode node : body == null ? List.<AstNode>of() : Parts.list(body, RelNode::children)) {
            RelationName name = ViewBodies.nameOf(node);
            Relation source = name == null ? null : find(name, path);
            if (source != null) {
                view.sources.add(source);
                source.readers.add(view);
            }
        }
    }

    /** What the statements made or changed: the tables, and then the views. */
    List<Declaration> changed() {
        return all.stream()
                .filter(relation -> relation.changed)
                .sorted(Comparator.comparing(relation -> relation.view() != null))
                .map(Relation::declaration)
                .toList();
    }

    SymbolTable symbols(List<Declaration> changed) {
        SymbolTable kept = removed.isEmpty() ? given : given.without(List.copyOf(removed.values()));
        return changed.isEmpty() ? kept : kept.with(changed);
    }
}
