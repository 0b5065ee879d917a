/** Declarations, and the scripts that hold them. */
@NullMarked
package com.darkcollective.relix.ast.script;

import org.jspecify.annotations.NullMarked;
