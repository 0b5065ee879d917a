package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;
import java.util.function.Function;

/** Writes a function in FROM as PostgreSQL takes it. */
final class PostgreSqlSetFunctions extends SetFunctions {
    PostgreSqlSetFunctions(Dialect dialect) {
        super(dialect);
    }

    @Override
    public Fragment inFrom(FunctionScanNode scan, Function<Operand, Fragment> write) {
        List<Fragment> calls = Lists.zip(
                scan.expressions(), scan.fields(), (call, fields) -> defined(call, write.apply(call), fields));
        return calls.size() == 1 && scan.fields().get(0).isEmpty() ? calls.get(0) : Fragment.call("ROWS FROM ", calls);
    }

    /** Only what looks like a call can stand there, and a portable function may be spelt otherwise. */
    private Fragment defined(Operand value, Fragment written, List<FunctionScanNode.Field> fields) {
        NativeFunction function = NativeFunction.calledBy(value);
        boolean isCall = function != null
                && (function.syntax() == NativeFunction.Syntax.CALL
                        || function.syntax() == NativeFunction.Syntax.VARIADIC);
        Fragment call = isCall ? written : Fragment.call("COALESCE", written);
        List<Fragment> definitions = Lists.map(
                fields,
                field -> Fragment.atom(
                        dialect.quoted(field.name()), " ", new NativeSyntax(dialect).type(field.type(), value)));
        return fields.isEmpty() ? call : Fragment.atom(call, " AS (", Fragment.list(definitions), ")");
    }
}
