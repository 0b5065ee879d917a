/** Rewrites a query into a cheaper one with the same answer, and says which rules fired. */
@NullMarked
package com.darkcollective.relix.optimizer;

import org.jspecify.annotations.NullMarked;
