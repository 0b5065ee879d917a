package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.syntax.FromItem;
import java.util.List;

/** Turns a FROM clause into scans and joins, and adds its tables to the scope. */
final class FromTranslator {
    private final Translation translation;
    private final FromScope scope;
    private final ExprTranslator expressions;

    FromTranslator(Translation translation, FromScope scope, ExprTranslator expressions) {
        this.translation = translation;
        this.scope = scope;
        this.expressions = expressions;
    }

    /** The left-deep product of the items. That of none is one row with no columns. */
    RelNode product(List<FromItem> items, SourceLocation select) {
        if (items.isEmpty()) {
            return new ValuesNode(List.of(), 1, List.of(), select);
        }
        RelNode product = item(items.get(0));
        for (FromItem item : items.subList(1, items.size())) {
            RelNode right = item(item);
            product = new ProductNode(product, right, right.location());
            Limits.checkDepth(product.depth(), right.location());
        }
        return product;
    }

    private RelNode item(FromItem item) {
        SourceLocation location = translation.enter(item.at());
        RelNode node;
        if (item instanceof FromItem.Join join) {
            node = join(join, location);
        } else if (item instanceof FromItem.CrossJoin cross) {
            node = new ProductNode(item(cross.left()), item(cross.right()), location);
        } else {
            node = named((FromItem.Named) item, location);
        }
        translation.leave();
        return node;
    }

    private RelNode join(FromItem.Join join, SourceLocation location) {
        int mark = scope.mark();
        RelNode left = item(join.left());
        RelNode right = item(join.right());
        Predicate condition = scope.since(mark, () -> expressions.condition(join.condition(), "ON"));
        return ConditionalJoinNode.of(join.kind(), left, condition, right, location);
    }

    private RelNode named(FromItem.Named item, SourceLocation location) {
        Declaration declaration = declaration(item, location);
        Name alias = item.alias();
        Name qualifier = alias == null ? declaration.name().name() : alias;
        RelationName name =
                new RelationName(item.name().schema(), declaration.name().name());
        RelNode node;
        if (declaration instanceof Table table) {
            List<Column> columns = Lists.map(
                    table.columns(), column -> translation.columns.create(qualifier, column.name(), column.type()));
            node = new RelationNode(name, alias, table, columns, false, location);
        } else {
            ViewNode view = (ViewNode) Binder.bind(new RelationNode(name, alias, location), translation.symbols)
                    .plan();
            node = view.with(List.of(), Lists.map(view.columns(), translation.columns::copy));
        }
        scope.add(alias == null ? declaration.name().schema() : null, qualifier, node.columns(), item.at());
        return node;
    }

    private Declaration declaration(FromItem.Named item, SourceLocation location) {
        RelationName written = item.name();
        Declaration declaration = translation.symbols.resolve(written, location);
        RelationName declared = declaration.name();
        Name schema = written.schema();
        if (!translation.semantics.refersTo(written.name(), declared.name())) {
            throw translation.error(
                    "unknown relation " + written + Hints.near(written.name(), List.of(declared.name())), item.at());
        }
        if (schema != null && !translation.semantics.refersTo(schema, declared.schema())) {
            throw translation.error("unknown relation " + written + " in that schema", item.at());
        }
        if (declaration.location().source() == translation.source
                && declaration.location().offset() > item.at()) {
            throw translation.error(written + " is used before it is created", item.at());
        }
        return declaration;
    }
}
