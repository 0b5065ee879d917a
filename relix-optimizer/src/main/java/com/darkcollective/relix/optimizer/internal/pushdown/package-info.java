/** The one descent that carries every filter to its place: a file for each kind of operator. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.pushdown;

import org.jspecify.annotations.NullMarked;
