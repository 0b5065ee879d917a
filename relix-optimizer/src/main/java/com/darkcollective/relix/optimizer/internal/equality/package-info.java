/** Classes of columns that inner joins make equal, and what is known of each. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.equality;

import org.jspecify.annotations.NullMarked;
