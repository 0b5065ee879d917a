/** The passes, and the pipeline that runs them. */
@NullMarked
package com.darkcollective.relix.optimizer.internal;

import org.jspecify.annotations.NullMarked;
