/** Finding and replacing the columns that a bound tree reads. Not part of the API. */
@NullMarked
package com.darkcollective.relix.analysis.columns;

import org.jspecify.annotations.NullMarked;
