/** Files and texts, to the queries that they hold. */
@NullMarked
package com.darkcollective.relix.cli.input;

import org.jspecify.annotations.NullMarked;
