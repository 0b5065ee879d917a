/** The functions that a query can call, built in or a user's own. */
@NullMarked
package com.darkcollective.relix.analysis.function;

import org.jspecify.annotations.NullMarked;
