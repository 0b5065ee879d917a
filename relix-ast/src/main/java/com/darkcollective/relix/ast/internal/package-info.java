/** Machinery that the relix modules share. Not part of the API. */
@NullMarked
package com.darkcollective.relix.ast.internal;

import org.jspecify.annotations.NullMarked;
