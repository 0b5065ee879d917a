/** Files, folders and inline rows as tables, which the embedded DuckDB reads. */
@NullMarked
package com.darkcollective.relix.engine.files;

import org.jspecify.annotations.NullMarked;
