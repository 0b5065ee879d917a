/** Which rules are on, and the record of those that fired. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.trace;

import org.jspecify.annotations.NullMarked;
