/** Rules that group rows earlier, once, or not at all. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.aggregate;

import org.jspecify.annotations.NullMarked;
