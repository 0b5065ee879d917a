/** The vocabulary that the parser and the printer share. */
@NullMarked
package com.darkcollective.relix.ast.notation.syntax;

import org.jspecify.annotations.NullMarked;
