/** The embedded DuckDB, and the files and inline tables that it reads. */
@NullMarked
package com.darkcollective.relix.engine.local;

import org.jspecify.annotations.NullMarked;
