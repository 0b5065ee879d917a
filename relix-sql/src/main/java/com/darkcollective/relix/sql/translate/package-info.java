/** The syntax tree to declarations and bound plans, by SQL's rules for names and types. */
@NullMarked
package com.darkcollective.relix.sql.translate;

import org.jspecify.annotations.NullMarked;
