/** Seeded random plans, each over a schema of its own. */
@NullMarked
package com.darkcollective.relix.testkit.random;

import org.jspecify.annotations.NullMarked;
