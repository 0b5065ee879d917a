/** The JDBC driver for URLs that start with {@code jdbc:relix:}. */
@NullMarked
package com.darkcollective.relix.jdbc;

import org.jspecify.annotations.NullMarked;
