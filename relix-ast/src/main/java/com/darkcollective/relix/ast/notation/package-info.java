/** The algebra notation: text to trees, and trees to text. */
@NullMarked
package com.darkcollective.relix.ast.notation;

import org.jspecify.annotations.NullMarked;
