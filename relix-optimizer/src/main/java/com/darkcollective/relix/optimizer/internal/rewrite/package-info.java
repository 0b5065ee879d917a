/** The traversals that passes are built from. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.rewrite;

import org.jspecify.annotations.NullMarked;
