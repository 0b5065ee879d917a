/** Expressions that give a value. */
@NullMarked
package com.darkcollective.relix.ast.operand;

import org.jspecify.annotations.NullMarked;
