/** CREATE, ALTER, DROP and INSERT to tables and views. */
@NullMarked
package com.darkcollective.relix.sql.translate.declare;

import org.jspecify.annotations.NullMarked;
