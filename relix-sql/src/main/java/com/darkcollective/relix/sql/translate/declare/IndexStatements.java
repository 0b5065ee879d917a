package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.TableAnnotation;
import com.darkcollective.relix.sql.translate.query.ExprTranslator;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows the statements on indexes. One that names an unknown table or column, or cannot be translated, is passed over. */
record IndexStatements(Session session) {
    void apply(TableAnnotation statement) {
        if (statement instanceof TableAnnotation.CreateIndex create) {
            create(create);
        } else if (statement instanceof TableAnnotation.RenameIndex rename) {
            change(rename.index(), table -> {
                table.constraints.rename(rename.index().name(), rename.name());
                session.relations.nameIndex(rename.name(), table.relation);
            });
        } else if (statement instanceof TableAnnotation.DropIndexes drop) {
            for (RelationName name : drop.names()) {
                change(
                        name,
                        table -> table.constraints.indexes.removeIf(
                                index -> name.name().equals(index.name())));
            }
        }
    }

    private void change(RelationName index, Consumer<TableDraft> change) {
        for (Name schema : index.schema() == null ? session.path.schemas() : List.of(index.schema())) {
            Relation owner =
                    session.relations.indexed.remove(session.relations.key(new RelationName(schema, index.name())));
            TableDraft table = owner == null ? null : owner.draft();
            if (table != null) {
                table.relation.changed = true;
                change.accept(table);
                return;
            }
        }
    }

    /** An index whose name is taken is not made, as with IF NOT EXISTS. */
    private void create(TableAnnotation.CreateIndex create) {
        Relation relation = session.find(create.table());
        TableDraft table = relation == null ? null : relation.draft();
        Name name = create.name();
        if (table == null
                || (name != null && Lists.any(table.constraints.indexes, other -> name.equals(other.name())))) {
            return;
        }
        try {
            table.constraints.indexes.add(index(create, table));
            table.relation.changed = true;
            session.relations.nameIndex(name, table.relation);
        } catch (RelixException unreadable) {
            // No query needs it.
        }
    }

    private Index index(TableAnnotation.CreateIndex create, TableDraft table) {
        return DeepStack.restartable(() -> {
            Translation own = session.translation();
            ExprTranslator expressions = ExprTranslator.over(table.bare(), own, create.at());
            Index index = Index.on(Lists.map(
                            create.keys(),
                            key -> new SortKey(value(key.value(), expressions, create.at()), own.order(key))))
                    .withUnique(create.unique());
            index = create.name() == null ? index : index.withName(create.name());
            index = create.method() == null
                    ? index
                    : index.withMethod(create.method().text());
            return create.condition() == null
                    ? index
                    : index.withCondition(value(create.condition(), expressions, create.at()));
        });
    }

    Operand value(@Nullable Expr written, ExprTranslator expressions, int at) {
        Operand value = written == null ? null : expressions.perRow(written, "an index");
        if (value == null || value.containsAny(KindSet.SUBQUERIES) || value.contains(Kind.PARAMETER)) {
            throw session.error("an index can read only the columns of its table", at);
        }
        return DeepStack.over(value, () -> Constraints.byName(value, name -> name));
    }
}
