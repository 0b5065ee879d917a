/** The JDBC objects that stand before a database's own, and run a rewrite where one is chosen. */
@NullMarked
package com.darkcollective.relix.jdbc.wrapper;

import org.jspecify.annotations.NullMarked;
