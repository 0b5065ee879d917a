/** The work behind {@code PropertyDeriver}. */
@NullMarked
package com.darkcollective.relix.analysis.property;

import org.jspecify.annotations.NullMarked;
