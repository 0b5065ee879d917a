/** Plans, rows and errors, as text and as JSON. */
@NullMarked
package com.darkcollective.relix.cli.output;

import org.jspecify.annotations.NullMarked;
