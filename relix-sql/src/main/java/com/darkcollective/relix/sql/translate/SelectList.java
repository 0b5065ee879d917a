package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Select;
import com.darkcollective.relix.sql.syntax.SelectItem;
import java.util.ArrayList;
import java.util.List;

/** Expands the stars of a select list, and names its other items. */
final class SelectList {
    private final Translation translation;
    private final FromScope scope;
    private final ExprTranslator expressions;
    private final List<Output> outputs = new ArrayList<>();

    private SelectList(Translation translation, FromScope scope, ExprTranslator expressions) {
        this.translation = translation;
        this.scope = scope;
        this.expressions = expressions;
    }

    static List<Output> of(Select select, Translation translation, FromScope scope, ExprTranslator expressions) {
        SelectList list = new SelectList(translation, scope, expressions);
        for (SelectItem item : select.items()) {
            if (item instanceof SelectItem.Star star) {
                if (select.from().isEmpty()) {
                    throw translation.error("* needs a FROM", star.at());
                }
                list.star(star);
            } else {
                list.value((SelectItem.Value) item);
            }
        }
        return list.outputs;
    }

    private void star(SelectItem.Star star) {
        SourceLocation location = translation.source.at(star.at());
        for (Column column : scope.columns(star.table(), star.at())) {
            outputs.add(new Output(new AttributeOperand(column, location), column.name()));
        }
        Limits.checkNodes(outputs.size(), location);
    }

    private void value(SelectItem.Value item) {
        Operand value = expressions.operand(item.value());
        outputs.add(new Output(value, item.alias() == null ? implicitName(item, value) : item.alias()));
    }

    private Name implicitName(SelectItem.Value item, Operand value) {
        if (item.value() instanceof Expr.Reference && value instanceof AttributeOperand attribute) {
            return attribute.column().name();
        }
        if (translation.semantics.namesColumnsByText()) {
            return Name.of(translation.source.text().substring(item.at(), item.end()));
        }
        return item.value() instanceof Expr.Call call ? call.name() : Name.of("?column?");
    }
}
