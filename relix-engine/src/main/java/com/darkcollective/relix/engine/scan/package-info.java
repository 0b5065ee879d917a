/** Reading a connector: what is checked of it, and how it is stopped. */
@NullMarked
package com.darkcollective.relix.engine.scan;

import org.jspecify.annotations.NullMarked;
