/** What a rule must know of an expression or a plan before it may fire. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.precondition;

import org.jspecify.annotations.NullMarked;
