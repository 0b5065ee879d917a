/** The benchmark's command. */
@NullMarked
package com.darkcollective.relix.bench;

import org.jspecify.annotations.NullMarked;
