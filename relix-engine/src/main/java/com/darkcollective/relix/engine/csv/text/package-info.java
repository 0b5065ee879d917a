/** A file's bytes as rows of fields, and the errors that point into it. */
@NullMarked
package com.darkcollective.relix.engine.csv.text;

import org.jspecify.annotations.NullMarked;
