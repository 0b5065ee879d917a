/** Seeded random plans and databases. */
@NullMarked
package com.darkcollective.relix.testkit.random;

import org.jspecify.annotations.NullMarked;
