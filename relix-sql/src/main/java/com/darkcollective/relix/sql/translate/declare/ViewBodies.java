package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.translate.scope.RelationKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps views reading what they were made to read. A plan reads tables and columns by name, and the database by
 * identity, so when a relation changes, each use of it becomes a projection of its new form onto the old.
 */
final class ViewBodies {
    private final Session session;
    private final SearchPath standard;

    ViewBodies(Session session) {
        this.session = session;
        this.standard = SearchPath.standard(session.semantics);
    }

    static @Nullable RelationName nameOf(AstNode node) {
        return node instanceof RelationNode scan ? scan.name() : node instanceof ViewNode view ? view.name() : null;
    }

    /** A plan in which each relation outside the default schema has its schema, so that no later path matters. */
    RelNode qualified(RelNode plan, SearchPath path) {
        RelNode after = rewrite(plan, leaf -> {
            RelationName name = Objects.requireNonNull(nameOf(leaf));
            Relation source = name.schema() == null ? session.relations.find(name, path) : null;
            return source == null || session.relations.key(source.name).equals(session.relations.key(name))
                    ? leaf
                    : projected(leaf, source.name, column -> column);
        });
        return after == plan ? plan : bound(after);
    }

    /**
     * Makes a change to a relation, and has its readers follow.
     *
     * @param columns gives the new name of each column, or null for one that is gone
     */
    void follow(Relation relation, Function<Name, @Nullable Name> columns, Runnable change, int at) {
        RelationKey before = session.relations.key(relation.name);
        change.run();
        List<Relation> readers = List.copyOf(relation.readers);
        for (Relation reader : readers) {
            replace(
                    reader,
                    at,
                    body -> rewrite(
                            body, leaf -> isUseOf(leaf, before) ? projected(leaf, relation.name, columns) : leaf));
        }
        for (Relation reader : readers) {
            replace(reader, at, this::bound);
        }
    }

    void replace(Relation relation, int at, UnaryOperator<RelNode> change) {
        View view = relation.view();
        try {
            if (view != null) {
                session.change(relation, at);
                relation.become(new View(relation.name, change.apply(view.body()), view.location()));
            } else if (relation.draft() != null && relation.query != null) {
                relation.changed = true;
                relation.query = change.apply(relation.query);
            }
        } catch (BindingException fault) {
            if (view == null) {
                relation.query = null; // A materialized view keeps its rows.
                return;
            }
            session.doubt(
                    relation,
                    "it could not follow the change at " + session.source.at(at) + ": " + fault.problem(),
                    at);
        }
    }

    /** Whether a view reads a column of a table. Where its query was lost, its text decides. */
    boolean reads(Relation reader, Relation table, Name column) {
        View view = reader.view();
        RelNode body = view == null ? reader.query : view.body();
        if (body == null) {
            return reader.definition.get().contains("*") || mentions(reader, column.text());
        }
        Set<Column> used = new HashSet<>(body.heading());
        List<Column> candidates = new ArrayList<>();
        for (AstNode node : Parts.list(body, RelNode::children)) {
            if (node instanceof AttributeOperand attribute) {
                used.add(attribute.column());
            } else if (node instanceof RelationNode scan && isUseOf(scan, session.relations.key(table.name))) {
                candidates.addAll(scan.declaredColumns());
            }
        }
        return Lists.any(candidates, each -> each.name().equals(column) && used.contains(each));
    }

    static boolean mentions(Relation view, String word) {
        return Pattern.compile("(?<!\\w)" + Pattern.quote(word) + "(?!\\w)", Pattern.CASE_INSENSITIVE)
                .matcher(view.definition.get())
                .find();
    }

    RelNode bound(RelNode plan) {
        return Binder.bind(plan, session.symbols(standard)).plan();
    }

    private boolean isUseOf(RelNode leaf, RelationKey relation) {
        return session.relations.key(Objects.requireNonNull(nameOf(leaf))).equals(relation);
    }

    private static RelNode projected(RelNode leaf, RelationName name, Function<Name, @Nullable Name> columns) {
        SourceLocation at = leaf.location();
        if (leaf instanceof ViewNode view && view.lock() != null) {
            throw new BindingException("it locks the rows of another view", at);
        }
        List<Column> read = new ArrayList<>();
        List<Operand> values = new ArrayList<>();
        for (Column column : leaf.declaredColumns()) {
            Name now = columns.apply(column.name());
            if (now == null) {
                values.add(new LiteralOperand(null, column.type(), at));
            } else {
                read.add(Column.named(null, Name.quoted(now.text())));
                values.add(new AttributeOperand(Column.named(null, Name.quoted(now.text())), at));
            }
        }
        // A view that is kept is a scan too, but takes no list of columns.
        boolean listed = leaf instanceof RelationNode table
                && (!table.isBound() || table.table().definition() == null);
        RelNode use = leaf instanceof RelationNode scan
                ? new RelationNode(name, null, null, listed ? read : List.of(), listed, at).withOptions(scan.options())
                : new RelationNode(name, null, at);
        return new ProjectionNode(values, leaf.declaredColumns(), use, at);
    }

    /** Offers each use of a table or a view to a rewrite, and enters no view. */
    private static RelNode rewrite(RelNode plan, UnaryOperator<RelNode> leaves) {
        return DeepStack.over(plan, () -> upwards(plan, leaves));
    }

    private static RelNode upwards(RelNode node, UnaryOperator<RelNode> leaves) {
        UnaryOperator<RelNode> below = part -> upwards(part, leaves);
        return nameOf(node) != null
                ? leaves.apply(node)
                : Subqueries.rewrite(node, below).mapChildren(below);
    }
}
