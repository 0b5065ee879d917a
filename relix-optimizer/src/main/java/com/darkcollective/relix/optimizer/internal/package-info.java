/** The passes, and the pipeline that runs them. A pass with much to do hands it to a package beneath this one. */
@NullMarked
package com.darkcollective.relix.optimizer.internal;

import org.jspecify.annotations.NullMarked;
