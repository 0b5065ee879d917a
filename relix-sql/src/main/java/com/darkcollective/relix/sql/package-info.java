/** Reads SQL into bound plans. Start at {@link com.darkcollective.relix.sql.Sql}. */
@NullMarked
package com.darkcollective.relix.sql;

import org.jspecify.annotations.NullMarked;
