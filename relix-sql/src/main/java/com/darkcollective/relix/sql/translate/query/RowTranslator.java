package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.translate.scalar.ArraysAndRows;
import com.darkcollective.relix.sql.translate.scalar.NativeCalls;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the whole row of a table as a value, and the fields of any row. */
final class RowTranslator {
    private final Translation translation;
    private final ExprTranslator expressions;

    RowTranslator(Translation translation, ExprTranslator expressions) {
        this.translation = translation;
        this.expressions = expressions;
    }

    Operand whole(Expr.WholeRow row) {
        Column column = expressions.scope.row(row.table(), row.at());
        if (column == null) {
            throw expressions.scope.unknownTable(row.table(), row.at());
        }
        return new AttributeOperand(column, translation.source.at(row.at()));
    }

    /** A field of a table's row is its column. */
    Operand field(Expr.Field field) {
        Name name = field.name();
        if (name == null) {
            throw translation.unsupported(".* inside an expression", field.at());
        }
        RelationName table = tableOf(field.value());
        if (table != null) {
            return expressions.operand(new Expr.Reference(table, name, field.at()));
        }
        ArraysAndRows arraysAndRows = new ArraysAndRows(translation, "a field of a value", field.at());
        Operand row = expressions.operand(field.value());
        try {
            return arraysAndRows.field(row, name.text());
        } catch (BindingException unknown) {
            return call(name, field.value(), unknown);
        }
    }

    /** Where a table has no column f, {@code t.f} is {@code f(t)}. */
    Operand computedColumn(Expr.Reference reference, BindingException unknown) {
        RelationName table = reference.table();
        if (table == null || !translation.semantics.has(Convention.NATIVE_FORMS)) {
            throw unknown;
        }
        return call(reference.name(), new Expr.WholeRow(table, reference.at()), unknown);
    }

    private Operand call(Name function, Expr argument, BindingException unknown) {
        if (!new NativeCalls(translation).overloads().exist(function.text())) {
            throw unknown;
        }
        try {
            return expressions.operand(Expr.Call.plain(function, List.of(argument), argument.at()));
        } catch (BindingException noSuchFunction) {
            throw unknown;
        }
    }

    /** The fields of a row that is written out, in which a star stands for several. */
    List<Operand> fields(Expr.Row row) {
        List<Operand> fields = new ArrayList<>();
        for (Expr field : row.fields()) {
            List<Output> several = expanded(field);
            fields.addAll(several == null ? List.of(expressions.operand(field)) : Lists.map(several, Output::value));
        }
        return fields;
    }

    /** The values of {@code t.*} or {@code (value).*}. Null for any other expression. */
    @Nullable
    List<Output> expanded(Expr expr) {
        if (expr instanceof Expr.WholeRow row) {
            SourceLocation location = translation.source.at(row.at());
            return Lists.map(
                    expressions.scope.columns(row.table(), row.at()),
                    column -> new Output(new AttributeOperand(column, location), column.name()));
        }
        if (!(expr instanceof Expr.Field all) || all.name() != null) {
            return null;
        }
        RelationName table = tableOf(all.value());
        if (table != null) {
            return expanded(new Expr.WholeRow(table, all.at()));
        }
        ArraysAndRows arraysAndRows = new ArraysAndRows(translation, "a field of a value", all.at());
        Operand row = expressions.operand(all.value());
        return Lists.map(
                arraysAndRows.fields(row),
                field -> new Output(arraysAndRows.field(row, field.name()), Name.quoted(field.name())));
    }

    private @Nullable RelationName tableOf(Expr value) {
        if (value instanceof Expr.Reference reference && expressions.scope.namesARow(reference)) {
            return new RelationName(null, reference.name());
        }
        return value instanceof Expr.WholeRow row ? row.table() : null;
    }
}
