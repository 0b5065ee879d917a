package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.List;

/** The key words that stand for a value of the session, such as its user or its time. */
public final class SessionValues {
    private SessionValues() {}

    public static Operand of(Expr.SessionValue value, Translation translation) {
        if (!translation.semantics.has(Convention.NATIVE_FORMS)) {
            throw translation.unsupported(
                    value.word() + (value.precision() == null ? "" : " with a precision"), value.at());
        }
        Type type = switch (value.word()) {
            case "CURRENT_TIMESTAMP" -> Type.TIMESTAMPTZ;
            case "LOCALTIMESTAMP" -> Type.TIMESTAMP;
            case "CURRENT_TIME" -> Type.named("timetz");
            case "LOCALTIME" -> Type.TIME;
            default -> Type.named("name");
        };
        return new NativeCalls(translation)
                .form(
                        NativeFunction.Syntax.FORM,
                        value.word(),
                        value.precision() == null ? List.of() : List.of(LiteralOperand.of(value.precision())),
                        FunctionTraits.PURE.asLeakproof(),
                        type,
                        translation.source.at(value.at()));
    }
}
