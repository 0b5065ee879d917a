/** The walks that passes are built from, and what a descent carries with it. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.traversal;

import org.jspecify.annotations.NullMarked;
