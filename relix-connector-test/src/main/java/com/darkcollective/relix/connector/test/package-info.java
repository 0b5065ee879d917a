/** The tests that every source should pass. */
@NullMarked
package com.darkcollective.relix.connector.test;

import org.jspecify.annotations.NullMarked;
