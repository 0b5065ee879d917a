/** The reference evaluator: what a plan means, written to be plainly right rather than fast. */
@NullMarked
package com.darkcollective.relix.analysis.reference;

import org.jspecify.annotations.NullMarked;
