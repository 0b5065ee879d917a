/** The one descent that drops the columns, and the outer joins, that nothing reads. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.prune;

import org.jspecify.annotations.NullMarked;
