package com.darkcollective.relix.sql.syntax;

import org.jspecify.annotations.Nullable;

/** A key of an ORDER BY. {@code nullsFirst} is null where the dialect decides. */
public record OrderKey(
        @Nullable Expr value, boolean descending, @Nullable Boolean nullsFirst) {}
