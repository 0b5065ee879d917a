/** Reads and writes the statistics file. */
@NullMarked
package com.darkcollective.relix.engine.statistics;

import org.jspecify.annotations.NullMarked;
