/** A seeded generator of SQL text. Each query has one right answer, so any two engines can be compared on it. */
@NullMarked
package com.darkcollective.relix.testkit.sql;

import org.jspecify.annotations.NullMarked;
