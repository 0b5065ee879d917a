/** The built-in functions, one family to a file. */
@NullMarked
package com.darkcollective.relix.analysis.function.builtin;

import org.jspecify.annotations.NullMarked;
