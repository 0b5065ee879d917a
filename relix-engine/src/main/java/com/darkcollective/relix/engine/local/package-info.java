/** The embedded DuckDB, and the tables that it holds for one query. */
@NullMarked
package com.darkcollective.relix.engine.local;

import org.jspecify.annotations.NullMarked;
