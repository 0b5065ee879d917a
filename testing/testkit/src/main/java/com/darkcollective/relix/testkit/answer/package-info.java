/** Judges the rows that a real engine gives. */
@NullMarked
package com.darkcollective.relix.testkit.answer;

import org.jspecify.annotations.NullMarked;
