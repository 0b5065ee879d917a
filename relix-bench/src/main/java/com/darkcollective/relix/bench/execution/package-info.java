/** Times the user's query on real engines, as it was written and as relix rewrites it. */
@NullMarked
package com.darkcollective.relix.bench.execution;

import org.jspecify.annotations.NullMarked;
