/** Carrying out a schedule. */
@NullMarked
package com.darkcollective.relix.engine.run;

import org.jspecify.annotations.NullMarked;
