/** Apache Calcite, in the fastest set-up found for it. */
@NullMarked
package com.darkcollective.relix.bench.side.calcite;

import org.jspecify.annotations.NullMarked;
