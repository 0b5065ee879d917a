/** relix, called as a user of the library would, and the floor that it is held against. */
@NullMarked
package com.darkcollective.relix.bench.side.relix;

import org.jspecify.annotations.NullMarked;
