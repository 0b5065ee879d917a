/** Runs one plan across databases and files. Start at {@code Federation}. */
@NullMarked
package com.darkcollective.relix.engine;

import org.jspecify.annotations.NullMarked;
