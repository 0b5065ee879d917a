/** Spark's optimizer as a peer. Only the {@code catalyst} profile compiles it. */
@NullMarked
package com.darkcollective.relix.bench.side.catalyst;

import org.jspecify.annotations.NullMarked;
