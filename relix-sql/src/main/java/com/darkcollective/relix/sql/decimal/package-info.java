/** Restates exact arithmetic for an engine whose decimals have a fixed scale and at most 38 digits, as DuckDB's do. */
@NullMarked
package com.darkcollective.relix.sql.decimal;

import org.jspecify.annotations.NullMarked;
