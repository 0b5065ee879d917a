/** Databases behind JDBC: connecting, describing their tables, and reading their values exactly. */
@NullMarked
package com.darkcollective.relix.engine.jdbc;

import org.jspecify.annotations.NullMarked;
