/** Reads CSV files as people save them, and refuses those that have two readings. Start at {@code CsvTable}. */
@NullMarked
package com.darkcollective.relix.engine.csv;

import org.jspecify.annotations.NullMarked;
