/** The text of a value of each type, which the notation, SQL and casts share. Not part of the API. */
@NullMarked
package com.darkcollective.relix.ast.internal.literal;

import org.jspecify.annotations.NullMarked;
