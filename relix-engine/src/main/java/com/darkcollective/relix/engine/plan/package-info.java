/** Cutting a plan into the fragments that sources run, and choosing the order in which to fetch them. */
@NullMarked
package com.darkcollective.relix.engine.plan;

import org.jspecify.annotations.NullMarked;
