/** What the sources hold: their tables, and where the rows of each are. */
@NullMarked
package com.darkcollective.relix.engine.catalog;

import org.jspecify.annotations.NullMarked;
