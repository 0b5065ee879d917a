/** How the command's options and the driver's settings are written. */
@NullMarked
package com.darkcollective.relix.engine.settings;

import org.jspecify.annotations.NullMarked;
