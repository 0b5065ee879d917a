/** Turns a plan into as few SELECTs as keep its meaning. */
@NullMarked
package com.darkcollective.relix.sql.write;

import org.jspecify.annotations.NullMarked;
