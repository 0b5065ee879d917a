package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.TableAnnotation;
import com.darkcollective.relix.sql.translate.query.ExprTranslator;
import com.darkcollective.relix.sql.translate.scope.RelationKey;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives tables, once they have their final form, the foreign keys and the indexes that a text declares. One that names
 * an unknown table or column, or that cannot be translated, is passed over.
 */
final class TableAnnotator {
    private final Translation translation;
    private final Map<RelationKey, Table> tables = new HashMap<>();
    private final Map<RelationKey, Declaration> changed = new LinkedHashMap<>();

    /** The table of each index that has a name. */
    private final Map<RelationKey, RelationKey> indexed = new HashMap<>();

    private TableAnnotator(Translation translation) {
        this.translation = translation;
    }

    /** The declarations of a text, annotated, with those of the tables of other texts that it annotates. */
    static List<Declaration> annotate(
            List<Declaration> declared, List<TableAnnotation> annotations, Translation translation) {
        TableAnnotator annotator = new TableAnnotator(translation);
        translation.symbols.declarations().forEach(annotator::know);
        declared.forEach(annotator::know);
        annotations.forEach(annotator::apply);
        List<Declaration> own = Lists.map(
                declared,
                each -> Objects.requireNonNullElse(annotator.changed.remove(annotator.key(each.name())), each));
        return Lists.concat(List.copyOf(annotator.changed.values()), own);
    }

    private void know(Declaration declaration) {
        RelationKey key = key(declaration.name());
        tables.remove(key);
        if (declaration instanceof Table table) {
            tables.put(key, table);
            table.indexes().forEach(index -> name(index, key));
        }
    }

    private void apply(TableAnnotation annotation) {
        if (annotation instanceof TableAnnotation.AddForeignKey add) {
            change(
                    key(add.table()),
                    table -> table.withForeignKeys(Lists.concat(table.foreignKeys(), List.of(add.key()))));
        } else if (annotation instanceof TableAnnotation.ValidateConstraint validate) {
            changeKeys(
                    key(validate.table()),
                    key -> validate.constraint().equals(key.name()) ? key.withValidated(true) : key);
        } else if (annotation instanceof TableAnnotation.DisableTriggers disable) {
            RelationKey target = key(disable.table());
            for (RelationKey table : List.copyOf(tables.keySet())) {
                changeKeys(
                        table,
                        key -> table.equals(target)
                                        || key(key.referencedTable()).equals(target)
                                ? key.withEnforced(false)
                                : key);
            }
        } else if (annotation instanceof TableAnnotation.CreateIndex create) {
            change(key(create.table()), table -> withIndex(table, index(create, table)));
        } else if (annotation instanceof TableAnnotation.DropIndexes drop) {
            drop.names().forEach(name -> replaceIndex(name, null));
        } else if (annotation instanceof TableAnnotation.RenameIndex rename) {
            replaceIndex(rename.index(), rename.name());
        }
    }

    private void change(RelationKey key, UnaryOperator<Table> change) {
        Table table = tables.get(key);
        try {
            Table after = table == null ? null : change.apply(table);
            if (after != null && after != table) {
                tables.put(key, after);
                changed.put(key, after);
            }
        } catch (RelixException unreadable) {
            // No query needs it.
        }
    }

    private void changeKeys(RelationKey key, UnaryOperator<ForeignKey> change) {
        change(key, table -> {
            List<ForeignKey> keys = Lists.map(table.foreignKeys(), change);
            return keys.equals(table.foreignKeys()) ? table : table.withForeignKeys(keys);
        });
    }

    /** An index whose name is taken is not made, as with IF NOT EXISTS. */
    private Table withIndex(Table table, Index index) {
        RelationKey name = key(index, key(table.name()));
        if (name != null && Lists.any(table.indexes(), other -> isNamed(other, name, table))) {
            return table;
        }
        name(index, key(table.name()));
        return table.withIndexes(Lists.concat(table.indexes(), List.of(index)));
    }

    /** Gives an index a new name, or with null, drops it. */
    private void replaceIndex(RelationName name, @Nullable Name newName) {
        RelationKey owner = indexed.remove(key(name));
        if (owner == null) {
            return;
        }
        change(owner, table -> {
            List<Index> kept = new ArrayList<>();
            for (Index index : table.indexes()) {
                if (!isNamed(index, key(name), table)) {
                    kept.add(index);
                } else if (newName != null) {
                    kept.add(index.withName(newName));
                    name(index.withName(newName), owner);
                }
            }
            return table.withIndexes(kept);
        });
    }

    private boolean isNamed(Index index, RelationKey name, Table table) {
        return name.equals(key(index, key(table.name())));
    }

    private void name(Index index, RelationKey table) {
        RelationKey name = key(index, table);
        if (name != null) {
            indexed.put(name, table);
        }
    }

    /** An index is in the schema of its table. */
    private @Nullable RelationKey key(Index index, RelationKey table) {
        Name name = index.name();
        return name == null ? null : key(new RelationName(Name.quoted(table.schema()), name));
    }

    private RelationKey key(RelationName name) {
        return RelationKey.of(name, translation.semantics);
    }

    private Index index(TableAnnotation.CreateIndex create, Table table) {
        return DeepStack.restartable(() -> {
            Translation own = new Translation(translation.source, translation.semantics, translation.symbols);
            ExprTranslator expressions = ExprTranslator.over(table, own, create.at());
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

    private Operand value(@Nullable Expr written, ExprTranslator expressions, int at) {
        Operand value = written == null ? null : expressions.perRow(written, "an index");
        if (value == null || value.containsAny(KindSet.SUBQUERIES) || value.contains(Kind.PARAMETER)) {
            throw translation.error("an index can read only the columns of its table", at);
        }
        return DeepStack.over(value, () -> byName(value));
    }

    private static Operand byName(Operand value) {
        return value instanceof AttributeOperand attribute
                ? new AttributeOperand(
                        Column.named(null, Name.quoted(attribute.column().name().text())), value.location())
                : value.mapOperands(TableAnnotator::byName);
    }
}
