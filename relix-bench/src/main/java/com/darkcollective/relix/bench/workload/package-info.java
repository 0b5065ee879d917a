/** What is optimized, and what must be true of it afterwards. */
@NullMarked
package com.darkcollective.relix.bench.workload;

import org.jspecify.annotations.NullMarked;
