/** What names mean, and what is known about a bound plan. */
@NullMarked
package com.darkcollective.relix.analysis;

import org.jspecify.annotations.NullMarked;
