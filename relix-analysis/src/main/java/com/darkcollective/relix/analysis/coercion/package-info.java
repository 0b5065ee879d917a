/** Implicit conversions: the type in which values meet, and the casts that bring them to it. Not part of the API. */
@NullMarked
package com.darkcollective.relix.analysis.coercion;

import org.jspecify.annotations.NullMarked;
