/** Top-N: the rules that cut rows early, where only the first few of an order are wanted. */
@NullMarked
package com.darkcollective.relix.optimizer.internal.limit;

import org.jspecify.annotations.NullMarked;
