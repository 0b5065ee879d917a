/** Runs TPC-H across four sources, with and without the optimizer. */
@NullMarked
package com.darkcollective.relix.bench.federation;

import org.jspecify.annotations.NullMarked;
