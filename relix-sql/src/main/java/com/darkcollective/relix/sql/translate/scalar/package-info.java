/** The operators, functions, types and casts of SQL, as those of the plan that have the source dialect's meaning. */
@NullMarked
package com.darkcollective.relix.sql.translate.scalar;

import org.jspecify.annotations.NullMarked;
