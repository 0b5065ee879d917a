/** Runs rules: it owns the walk, what is switched on, the trace and the budgets, and asks the gates why. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.driver;

import org.jspecify.annotations.NullMarked;
