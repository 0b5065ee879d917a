/** Checks and times one side on one workload, in JVMs of their own. */
@NullMarked
package com.darkcollective.relix.bench.measure;

import org.jspecify.annotations.NullMarked;
