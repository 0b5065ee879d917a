/** What stands between a user's rule and the plan: the context that it is given, and the checks on what it returns. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.custom;

import org.jspecify.annotations.NullMarked;
