/** Which type all the cells of a column fit, and the value that each one spells. */
@NullMarked
package com.darkcollective.relix.engine.csv.value;

import org.jspecify.annotations.NullMarked;
