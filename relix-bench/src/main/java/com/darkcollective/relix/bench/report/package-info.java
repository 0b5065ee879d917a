/** The figures, their arithmetic, and how they are written. */
@NullMarked
package com.darkcollective.relix.bench.report;

import org.jspecify.annotations.NullMarked;
