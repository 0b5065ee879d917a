/** The optimizer's laws, as the engine needs them for a plan whose tables are at several sites. */
@NullMarked
package com.darkcollective.relix.optimizer.distributed;

import org.jspecify.annotations.NullMarked;
