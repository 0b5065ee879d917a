/** The rules that drop a join, or a key of a grouping or a sort, which the declared keys make needless. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.eliminate;

import org.jspecify.annotations.NullMarked;
