/** Decides, for each statement of a connection, whether it runs as written, is rewritten, or is refused. */
@NullMarked
package com.darkcollective.relix.jdbc.rewrite;

import org.jspecify.annotations.NullMarked;
