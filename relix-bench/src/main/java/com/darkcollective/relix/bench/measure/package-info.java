/** Checks and times the optimizers, in JVMs of their own. */
@NullMarked
package com.darkcollective.relix.bench.measure;

import org.jspecify.annotations.NullMarked;
