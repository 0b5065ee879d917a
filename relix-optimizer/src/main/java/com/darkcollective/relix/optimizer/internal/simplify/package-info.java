/** The rules that rewrite one expression. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.simplify;

import org.jspecify.annotations.NullMarked;
