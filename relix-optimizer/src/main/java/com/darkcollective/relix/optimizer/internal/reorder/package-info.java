/** The searches for an order of joins: the cheapest where sizes are known, and otherwise one with no avoidable product. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.reorder;

import org.jspecify.annotations.NullMarked;
