package com.darkcollective.relix.engine.placement;

import static com.darkcollective.relix.ast.internal.InputFact.POSITIONAL;
import static com.darkcollective.relix.ast.internal.InputFact.READS_WHOLE_ROWS;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What one operator does with the columns of its inputs: it examines some, and copies others without looking. */
public final class ColumnUse {
    private ColumnUse() {}

    /** Reports each column whose value, beyond being NULL or not, can change what the operator does. */
    public static void examined(RelNode node, Consumer<Column> action) {
        for (Operand expression : node.expressions()) {
            if (!(copiesItems(node) && expression instanceof AttributeOperand)) {
                examined(expression, action);
            }
        }
        for (RelNode input : node.children()) {
            // The columns of a WITH query are copied by its readers, which are not followed.
            if (RelOperator.on(node, input, READS_WHOLE_ROWS)
                    || (RelOperator.on(node, input, POSITIONAL)
                            && node.declaredColumns().isEmpty())) {
                input.heading().forEach(action);
            }
        }
    }

    static void examined(Operand expression, Consumer<Column> action) {
        if (expression instanceof AttributeOperand attribute) {
            action.accept(attribute.column());
            return;
        }
        if (expression instanceof Subquery subquery && expression.kind() != Kind.EXISTS) {
            subquery.relation().heading().forEach(action);
        }
        for (Operand part : expression.operands()) {
            if (!(part instanceof AttributeOperand && isBlindTo(expression, part))) {
                examined(part, action);
            }
        }
    }

    /** A value of an unknown type travels as its text, so a cast to text learns nothing new. */
    private static boolean isBlindTo(Operand expression, Operand part) {
        return expression.kind() == Kind.NULL_TEST
                || (expression.kind() == Kind.CAST
                        && expression.type().isText()
                        && part.type().isOpaque())
                || (expression instanceof AggregateCall call
                        && call.has(FunctionProperty.COUNTS)
                        && !call.isDistinct()
                        && call.filter() == null);
    }

    /** Reports each output column that only takes the values of a column of an input, and that column. */
    public static void copies(RelNode node, BiConsumer<Column, Column> action) {
        List<Column> outputs = node.declaredColumns();
        if (copiesItems(node)) {
            for (int i = 0; i < outputs.size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand attribute) {
                    action.accept(outputs.get(i), attribute.column());
                }
            }
        } else if (node instanceof LeafNode
                || (RelOperator.onLeft(node, POSITIONAL) && !RelOperator.onLeft(node, READS_WHOLE_ROWS))) {
            for (RelNode input : Parts.inputs(node)) {
                List<Column> heading = input.heading();
                for (int i = 0; i < outputs.size(); i++) {
                    action.accept(outputs.get(i), heading.get(i));
                }
            }
        }
    }

    private static boolean copiesItems(RelNode node) {
        return node instanceof ProjectionNode || node instanceof RenameNode;
    }
}
