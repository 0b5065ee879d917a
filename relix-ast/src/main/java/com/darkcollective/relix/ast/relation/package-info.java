/** The operators of the algebra. */
@NullMarked
package com.darkcollective.relix.ast.relation;

import org.jspecify.annotations.NullMarked;
