/** The rules that turn a correlated relation into the input of a join. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.decorrelate;

import org.jspecify.annotations.NullMarked;
