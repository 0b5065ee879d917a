/** Expressions that are true, false or unknown. */
@NullMarked
package com.darkcollective.relix.ast.predicate;

import org.jspecify.annotations.NullMarked;
