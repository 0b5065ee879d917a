/** SQL as it was written, with no name resolved. Each node's {@code at} is an offset into the text. */
@NullMarked
package com.darkcollective.relix.sql.syntax;

import org.jspecify.annotations.NullMarked;
