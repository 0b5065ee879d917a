package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.NativeFunction;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row that has no named type is best written as the alias of a derived table that has just its fields. */
final class WholeRows {
    private WholeRows() {}

    /** The first such row in an expression, or null. */
    static @Nullable Operand findAnonymous(Operand expression) {
        NativeFunction function = NativeFunction.calledBy(expression);
        if (function != null
                && function.syntax() == NativeFunction.Syntax.WHOLE_ROW
                && expression.type().equals(TypeCatalog.RECORD)) {
            return expression;
        }
        for (int i = 0;
                expression.contains(Kind.FUNCTION_CALL)
                        && i < expression.operands().size();
                i++) {
            Operand row = findAnonymous(expression.operands().get(i));
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    /** Makes the input of a projection that derived table, if the projection has such a row and reads nothing else. */
    static Block asDerivedTable(ComputingNode node, Block input, QueryWriter writer) {
        Operand row = null;
        for (int i = 0; row == null && i < node.expressions().size(); i++) {
            row = findAnonymous(node.expressions().get(i));
        }
        if (row == null || !Lists.all(row.operands(), AttributeOperand.class::isInstance)) {
            return input;
        }
        List<Column> fields = Lists.map(row.operands(), field -> ((AttributeOperand) field).column());
        List<String> names =
                Objects.requireNonNull(NativeFunction.calledBy(row)).argumentNames();
        Set<Column> others = new HashSet<>(node.input().heading());
        if (names.size() != fields.size()
                || !Lists.all(fields, others::remove)
                || Lists.any(node.expressions(), item -> !Collections.disjoint(FreeColumns.of(item), others))) {
            return input;
        }
        Bindings bindings = writer.bindings;
        List<Column> named = Lists.zip(
                fields,
                names,
                (field, name) -> writer.lowering.fresh(Column.declared(null, Name.quoted(name), field.type())));
        bindings.bind(named, bindings.of(fields));
        input.alias = Objects.requireNonNullElse(
                node.declaredColumns().get(node.declaredColumns().size() - 1).qualifier(), Name.of("q"));
        Block block = bindings.wrap(input, named);
        bindings.bind(fields, bindings.of(named));
        return block;
    }
}
