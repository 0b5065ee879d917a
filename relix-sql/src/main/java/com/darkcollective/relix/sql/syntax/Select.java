package com.darkcollective.relix.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SELECT block. A clause that was left out is null or empty. */
public record Select(
        boolean distinct,
        List<SelectItem> items,
        List<FromItem> from,
        @Nullable Expr where,
        List<Expr> groupBy,
        @Nullable Expr having,
        int at)
        implements Statement {}
