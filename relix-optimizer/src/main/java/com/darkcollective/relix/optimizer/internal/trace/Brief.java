package com.darkcollective.relix.optimizer.internal.trace;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.syntax.OperatorSyntax;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;

/** Short texts for the trace, whose length does not grow with the plan. */
public final class Brief {
    private static final int LONGEST = 200;

    private Brief() {}

    public static String of(Operand expression) {
        if (expression.size() > 5 * LONGEST) {
            return "an expression of " + expression.size() + " nodes";
        }
        String text = expression.toString();
        return text.codePointCount(0, text.length()) <= LONGEST
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST)) + "…";
    }

    /** A leaf by its name, and any other operator by its glyph. */
    public static String of(RelNode node) {
        if (node instanceof RelationNode scan) {
            return scan.name().toString();
        }
        if (node instanceof ViewNode view) {
            return view.name().toString();
        }
        if (node instanceof RelationFunctionCall call) {
            return call.name() + "(…)";
        }
        return node instanceof WithReferenceNode read ? read.name().toString() : of(node.kind());
    }

    /** An operator as the notation writes it, but a recursion by its noun. */
    public static String of(Kind kind) {
        return kind == Kind.RECURSION ? kind.name() : OperatorSyntax.of(kind).glyph();
    }
}
