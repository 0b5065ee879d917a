/** The rules for relations that are computed once and stored: WITH queries. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.shared;

import org.jspecify.annotations.NullMarked;
