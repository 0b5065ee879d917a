/** Estimates of rows and of distinct values. They only steer: no answer depends on one. */
@NullMarked
package com.darkcollective.relix.analysis.estimate;

import org.jspecify.annotations.NullMarked;
