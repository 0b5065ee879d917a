package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.SelectItem;
import com.darkcollective.relix.sql.translate.scalar.SqlTypes;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Expands the stars of a select list, and names its other items. */
final class SelectList {
    private SelectList() {}

    static List<Output> of(
            QueryExpr.Select select,
            FromPart from,
            Translation translation,
            FromScope scope,
            ExprTranslator expressions) {
        List<Output> outputs = new ArrayList<>();
        for (SelectItem item : select.items()) {
            List<Output> fields =
                    item instanceof SelectItem.Value value ? expressions.rows.expanded(value.value()) : null;
            if (fields != null) {
                outputs.addAll(fields);
                continue;
            }
            if (item instanceof SelectItem.Value value) {
                Operand operand = expressions.operand(value.value());
                noteSize(value.value(), operand, translation);
                outputs.add(new Output(
                        operand, value.alias() == null ? implicitName(value, operand, translation) : value.alias()));
                continue;
            }
            SelectItem.Star star = (SelectItem.Star) item;
            if (select.from().isEmpty() && star.table() == null) {
                throw translation.error("* needs a FROM", star.at());
            }
            if (star.table() == null && !translation.existenceTests.contains(select.at())) {
                scope.requireKnownColumns(star.at());
            }
            SourceLocation location = translation.source.at(star.at());
            for (Column column : star.table() == null ? from.star(scope) : scope.columns(star.table(), star.at())) {
                outputs.add(new Output(new AttributeOperand(column, location), column.name()));
            }
            Limits.checkNodes(outputs.size(), location);
        }
        return outputs;
    }

    /** The plan holds a cast that does something to a row's value, but not one of a constant, nor one that only drops a size. */
    static void noteSize(Expr item, Operand value, Translation translation) {
        if (!translation.semantics.has(Convention.NATIVE_FORMS)) {
            return;
        }
        if (item instanceof Expr.IntervalOf interval
                && interval.amount() instanceof Expr.Constant
                && value.kind() == Kind.LITERAL
                && interval.unit().matches("year|month|day|hour|minute|second")) {
            translation.sizes.noteCast(value, "interval " + interval.unit());
        } else if (item instanceof Expr.Cast cast && SqlTypes.losesItsSize(cast.type(), value)) {
            translation.sizes.noteCast(value, cast.type().spelling());
        }
    }

    private static Name implicitName(SelectItem.Value item, Operand value, Translation translation) {
        if (item.value() instanceof Expr.Reference reference) {
            return value instanceof AttributeOperand attribute
                            && attribute.column().name().matches(reference.name())
                    ? attribute.column().name()
                    : reference.name();
        }
        if (translation.semantics.has(Convention.NAMES_COLUMNS_BY_TEXT)) {
            return Name.of(translation.source.text().substring(item.at(), item.end()));
        }
        return nameOf(item.value(), translation);
    }

    /** PostgreSQL's name for a value that is given none. */
    static Name nameOf(Expr value, Translation translation) {
        Name name = nameWithin(value, translation);
        return name != null ? name : Name.of(formOf(value));
    }

    /** PostgreSQL names a column after the column or the function at its heart. */
    private static @Nullable Name nameWithin(Expr expr, Translation translation) {
        if (expr instanceof Expr.Reference reference) {
            return reference.name();
        }
        if (expr instanceof Expr.WholeRow row) {
            return row.table().name();
        }
        if (expr instanceof Expr.Call call) {
            return call.name();
        }
        if (expr instanceof Expr.Field field) {
            return field.name();
        }
        if (expr instanceof Expr.Cast cast) {
            return nameWithin(cast.value(), translation);
        }
        if (expr instanceof Expr.Collated collated) {
            return nameWithin(collated.value(), translation);
        }
        if (expr instanceof Expr.Subscript subscript) {
            return nameWithin(subscript.value(), translation);
        }
        if (expr instanceof Expr.Case conditional) {
            return nameWithin(conditional.otherwise(), translation);
        }
        if (expr instanceof Expr.Scalar scalar) {
            return translation.subqueryNames.get(scalar.at());
        }
        if (expr instanceof Expr.SessionValue value) {
            return Name.of(value.word().toLowerCase(Locale.ROOT));
        }
        if (expr instanceof Expr.ArrayOf || expr instanceof Expr.ArrayQuery) {
            return Name.of("array");
        }
        return expr instanceof Expr.Row ? Name.of("row") : expr instanceof Expr.Exists ? Name.of("exists") : null;
    }

    /** Failing that, it names it after its outermost form. */
    private static String formOf(Expr expr) {
        if (expr instanceof Expr.Cast cast) {
            return SqlTypes.internalName(cast.type());
        }
        if (expr instanceof Expr.Collated collated) {
            return formOf(collated.value());
        }
        if (expr instanceof Expr.Subscript subscript) {
            return formOf(subscript.value());
        }
        return expr instanceof Expr.Case ? "case" : expr instanceof Expr.IntervalOf ? "interval" : "?column?";
    }
}
