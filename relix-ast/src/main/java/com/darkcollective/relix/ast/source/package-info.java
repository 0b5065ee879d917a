/** Places in a text, and the errors that point at them. */
@NullMarked
package com.darkcollective.relix.ast.source;

import org.jspecify.annotations.NullMarked;
