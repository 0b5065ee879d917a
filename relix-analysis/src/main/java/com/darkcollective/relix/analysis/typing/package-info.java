/** The type rules, which the binder and the SQL reader share. Not part of the API. */
@NullMarked
package com.darkcollective.relix.analysis.typing;

import org.jspecify.annotations.NullMarked;
