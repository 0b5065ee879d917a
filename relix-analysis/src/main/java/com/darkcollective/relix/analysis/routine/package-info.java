/** An engine's own functions, operators and types, as its catalog or a schema describes them. */
@NullMarked
package com.darkcollective.relix.analysis.routine;

import org.jspecify.annotations.NullMarked;
