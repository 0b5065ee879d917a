package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import org.jspecify.annotations.Nullable;

/** An item of a select list. */
public sealed interface SelectItem {
    /** {@code *}, or {@code table.*}. */
    record Star(@Nullable RelationName table, int at) implements SelectItem {}

    /** An expression, whose text runs from {@code at} to {@code end}. */
    record Value(Expr value, @Nullable Name alias, int at, int end) implements SelectItem {}
}
