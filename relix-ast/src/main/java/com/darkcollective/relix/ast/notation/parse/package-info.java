/** A recursive-descent parser of the notation. */
@NullMarked
package com.darkcollective.relix.ast.notation.parse;

import org.jspecify.annotations.NullMarked;
