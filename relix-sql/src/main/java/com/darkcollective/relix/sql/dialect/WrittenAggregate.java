package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate or window call whose parts are written. {@code over} is what stands inside OVER's parentheses. */
public record WrittenAggregate(
        AggregateCall call,
        List<Fragment> arguments,
        @Nullable Fragment orderBy,
        @Nullable Fragment filter,
        @Nullable Fragment over) {
    /** The call in standard form, under the given name and arguments. */
    Fragment as(String name, List<Fragment> written) {
        return Fragment.atom(
                name,
                call.isDistinct() ? "(DISTINCT " : "(",
                written.isEmpty() && call.has(FunctionProperty.COUNTS) ? "*" : Fragment.list(written),
                orderBy == null ? ")" : Fragment.atom(" ORDER BY ", orderBy, ")"),
                filter == null ? "" : Fragment.atom(" FILTER (WHERE ", filter, ")"),
                over == null ? "" : Fragment.atom(" OVER (", over, ")"));
    }

    /** The arguments for an engine that has no FILTER. Every aggregate passes over a NULL, so a CASE can stand in. */
    List<Fragment> filtered(List<Fragment> written) {
        if (filter == null) {
            return written;
        }
        List<Fragment> all = new ArrayList<>(written);
        all.add(0, Fragment.atom("CASE WHEN ", filter, " THEN ", all.isEmpty() ? "1" : all.remove(0), " END"));
        return all;
    }
}
