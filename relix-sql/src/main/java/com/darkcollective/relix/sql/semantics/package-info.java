/** What PostgreSQL and DuckDB each mean by the spellings on which they disagree. */
@NullMarked
package com.darkcollective.relix.sql.semantics;

import org.jspecify.annotations.NullMarked;
