/** Restates, as a plan, each operator that SQL or the target lacks. */
@NullMarked
package com.darkcollective.relix.sql.lower;

import org.jspecify.annotations.NullMarked;
