package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;
import java.util.function.Function;

/** How a dialect writes the calls that give several rows. These are the forms of one that has none. */
public class SetFunctions {
    final Dialect dialect;

    SetFunctions(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Whether the values of a call stay in their order in a lateral or a subquery. If not, they are numbered. */
    public boolean keepsOrder() {
        return true;
    }

    /** Whether a scan can stand in FROM. If not, its calls stand in a select list. */
    public boolean standsInFrom(FunctionScanNode scan) {
        return true;
    }

    /** A scan in FROM, up to its ordinality. */
    public Fragment inFrom(FunctionScanNode scan, Function<Operand, Fragment> write) {
        throw lacking(scan);
    }

    /** Refuses a scan by the name of the first call that gives rows, or else of the first of all. */
    public final RelixException lacking(FunctionScanNode scan) {
        Operand first = scan.expressions().stream()
                .filter(call -> call.type().isRow())
                .findFirst()
                .orElse(scan.expressions().get(0));
        return dialect.unsupported(
                first instanceof FunctionCall call ? call.name() + " in FROM" : "this value in FROM",
                "it has no function that does the same there",
                first);
    }

    /** A column of such a scan, in the type that the plan gives it. */
    public Fragment typed(Fragment value, Column column, FunctionScanNode scan) {
        return value;
    }

    /** A call in a select list. */
    public Fragment inSelectList(Operand call, Function<Operand, Fragment> write) {
        return write.apply(call);
    }

    /** The item of a select list that numbers the values of some calls beside it. */
    public Fragment ordinal(List<Operand> calls, Function<Operand, Fragment> write) {
        throw dialect.unsupported("WITH ORDINALITY", "it cannot number the values of a call", calls.get(0));
    }
}
