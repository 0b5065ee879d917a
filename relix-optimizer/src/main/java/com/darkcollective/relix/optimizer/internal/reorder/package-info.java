/** The search for an order of inner joins that leaves no avoidable product. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.reorder;

import org.jspecify.annotations.NullMarked;
