/** Checks that two plans give the same answer, and finds the files that tests read. */
@NullMarked
package com.darkcollective.relix.testkit;

import org.jspecify.annotations.NullMarked;
