/** The shape of a SQL statement, and its layout as text. */
@NullMarked
package com.darkcollective.relix.sql.text;

import org.jspecify.annotations.NullMarked;
