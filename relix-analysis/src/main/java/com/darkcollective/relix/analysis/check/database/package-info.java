/** Small random databases that fit a schema, with values aimed at the queries that will run on them. */
@NullMarked
package com.darkcollective.relix.analysis.check.database;

import org.jspecify.annotations.NullMarked;
