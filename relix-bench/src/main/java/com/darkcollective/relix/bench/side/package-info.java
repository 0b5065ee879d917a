/** The optimizers that are compared. */
@NullMarked
package com.darkcollective.relix.bench.side;

import org.jspecify.annotations.NullMarked;
