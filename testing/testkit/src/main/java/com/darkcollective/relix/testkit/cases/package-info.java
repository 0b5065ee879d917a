/** Queries kept in files, with what is expected of each in its comment lines. */
@NullMarked
package com.darkcollective.relix.testkit.cases;

import org.jspecify.annotations.NullMarked;
