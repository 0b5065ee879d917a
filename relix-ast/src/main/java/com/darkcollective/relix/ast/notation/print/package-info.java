/** Printing, in two steps: identities are turned back into names, and the unbound tree is written out. */
@NullMarked
package com.darkcollective.relix.ast.notation.print;

import org.jspecify.annotations.NullMarked;
