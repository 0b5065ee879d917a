/** Real databases for tests and benchmarks to read. */
@NullMarked
package com.darkcollective.relix.testkit.source;

import org.jspecify.annotations.NullMarked;
