/** Answering queries from materialized views. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.materialize;

import org.jspecify.annotations.NullMarked;
