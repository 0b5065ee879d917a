/** The local rules that drop and merge operators. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.cleanup;

import org.jspecify.annotations.NullMarked;
