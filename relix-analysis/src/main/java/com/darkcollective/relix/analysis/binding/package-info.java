/** The work behind {@code Binder}. */
@NullMarked
package com.darkcollective.relix.analysis.binding;

import org.jspecify.annotations.NullMarked;
