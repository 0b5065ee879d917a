/** Says why the rules went no further. It reads a finished plan, so it costs nothing unless it is asked for. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.explain;

import org.jspecify.annotations.NullMarked;
