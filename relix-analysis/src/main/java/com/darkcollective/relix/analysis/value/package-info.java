/**
 * What values mean: their order, their arithmetic and their conversions. An {@link ArithmeticException} from here is an
 * overflow, and an {@link IllegalArgumentException} is any other failure.
 */
@NullMarked
package com.darkcollective.relix.analysis.value;

import org.jspecify.annotations.NullMarked;
