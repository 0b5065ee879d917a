/** SQL text to its syntax tree. */
@NullMarked
package com.darkcollective.relix.sql.parse;

import org.jspecify.annotations.NullMarked;
