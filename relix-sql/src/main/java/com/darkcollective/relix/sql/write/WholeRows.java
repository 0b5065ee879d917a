package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.From;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import java.util.ArrayList;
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

    /** A projection whose rows have become columns, and the block that it reads, with its columns and those. */
    record Named(ComputingNode node, Block input, List<Column> rows) {
        List<Column> heading() {
            return Lists.concat(node.input().heading(), rows);
        }
    }

    /** Gives each such row of a projection a derived table: its input if that will do, and otherwise a lateral one. */
    static Named named(ComputingNode projection, Block input, QueryWriter writer) {
        Bindings bindings = writer.bindings;
        ComputingNode node = projection;
        Block block = input;
        List<Column> rows = new ArrayList<>(0);
        for (Operand row = findIn(node); row != null && isOwn(row, writer); row = findIn(node)) {
            List<Name> names = Lists.map(
                    Objects.requireNonNull(NativeFunction.calledBy(row)).argumentNames(), Name::quoted);
            if (names.isEmpty() || names.size() != row.operands().size() || row.isVolatile()) {
                break;
            }
            Name alias = Objects.requireNonNullElse(
                    node.declaredColumns()
                            .get(node.declaredColumns().size() - 1)
                            .qualifier(),
                    Name.of("q"));
            boolean alone = node == projection && readsOnly(node, row);
            block = alone ? derived(block, row, names, alias, writer) : block;
            Source source = alone
                            && block.from instanceof Source whole
                            && whole.columnNames().equals(names)
                    ? whole
                    : null;
            if (source == null) {
                if (!alone && (block.isPast(Block.Stage.ROWS) || block.computes || block.from == null)) {
                    block = bindings.wrap(block, Lists.concat(node.input().heading(), rows));
                }
                Query fields = new Block(null).select(writer.expressions.all(row.operands()));
                source = Source.derived(fields, alias, names, bindings.level);
                writer.survey.noteColumns(names);
                block.from = new From.Join(Objects.requireNonNull(block.from), "CROSS JOIN LATERAL", source, null);
            }
            Column column = writer.lowering.fresh("row", row.type());
            bindings.bind(List.of(column), List.of(Fragment.row(source, null)));
            rows.add(column);
            block.computes = true;
            Operand written = row;
            node = (ComputingNode) node.mapExpressions(item -> replaced(item, written, Terms.read(column)));
        }
        return new Named(node, block, rows);
    }

    private static boolean isOwn(Operand row, QueryWriter writer) {
        return Objects.requireNonNull(NativeFunction.calledBy(row))
                .engine()
                .equals(writer.dialect.profile().name());
    }

    private static Operand replaced(Operand expression, Operand row, Operand column) {
        return expression == row ? column : expression.mapOperands(part -> replaced(part, row, column));
    }

    private static @Nullable Operand findIn(ComputingNode node) {
        Operand row = null;
        for (int i = 0; row == null && i < node.expressions().size(); i++) {
            row = findAnonymous(node.expressions().get(i));
        }
        return row;
    }

    /** Whether a row's fields are different columns of the input, and the projection reads no other. */
    private static boolean readsOnly(ComputingNode node, Operand row) {
        Set<Column> others = new HashSet<>(node.input().heading());
        return Lists.all(
                        row.operands(), field -> field instanceof AttributeOperand read && others.remove(read.column()))
                && Lists.all(node.expressions(), item -> Collections.disjoint(FreeColumns.of(item), others));
    }

    private static Block derived(Block input, Operand row, List<Name> names, Name alias, QueryWriter writer) {
        Bindings bindings = writer.bindings;
        List<Column> fields = Lists.map(row.operands(), field -> ((AttributeOperand) field).column());
        List<Column> named = Lists.zip(fields, names, (field, name) -> writer.lowering.fresh(name, field.type()));
        bindings.bind(named, bindings.of(fields));
        input.alias = alias;
        Block block = bindings.wrap(input, named);
        bindings.bind(fields, bindings.of(named));
        return block;
    }
}
