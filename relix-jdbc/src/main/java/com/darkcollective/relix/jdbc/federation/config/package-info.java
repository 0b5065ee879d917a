/** The URL, the file and the properties of a federation. */
@NullMarked
package com.darkcollective.relix.jdbc.federation.config;

import org.jspecify.annotations.NullMarked;
