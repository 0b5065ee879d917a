/** PostgreSQL's catalog, read and checked on the application's own connection, whose transaction is left as it was. */
@NullMarked
package com.darkcollective.relix.jdbc.catalog;

import org.jspecify.annotations.NullMarked;
