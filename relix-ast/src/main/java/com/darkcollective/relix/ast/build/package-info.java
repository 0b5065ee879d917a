/** Builds unbound plans in Java. Start from the static methods of {@link com.darkcollective.relix.ast.build.Plans}. */
@NullMarked
package com.darkcollective.relix.ast.build;

import org.jspecify.annotations.NullMarked;
