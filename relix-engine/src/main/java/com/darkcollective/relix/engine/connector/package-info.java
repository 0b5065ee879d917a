/**
 * What a source implements. One that speaks SQL over JDBC is a {@link
 * com.darkcollective.relix.engine.connector.JdbcDialect}; any other is a {@link
 * com.darkcollective.relix.engine.connector.Connector}.
 */
@NullMarked
package com.darkcollective.relix.engine.connector;

import org.jspecify.annotations.NullMarked;
