package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.sql.text.Fragment;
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
}
