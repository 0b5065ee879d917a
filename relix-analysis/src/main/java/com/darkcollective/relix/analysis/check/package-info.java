/** Searches small databases for one on which two queries differ. Start at {@link com.darkcollective.relix.analysis.check.QueryChecker}. */
@NullMarked
package com.darkcollective.relix.analysis.check;

import org.jspecify.annotations.NullMarked;
