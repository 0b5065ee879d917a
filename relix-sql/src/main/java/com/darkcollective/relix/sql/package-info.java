/** Reads SQL into bound plans, and writes plans as SQL. Start at {@link com.darkcollective.relix.sql.Sql}. */
@NullMarked
package com.darkcollective.relix.sql;

import org.jspecify.annotations.NullMarked;
