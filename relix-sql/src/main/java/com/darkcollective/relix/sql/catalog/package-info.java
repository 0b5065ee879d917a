/** The engines' built-in routines and types, and the rules by which a call is resolved among them. */
@NullMarked
package com.darkcollective.relix.sql.catalog;

import org.jspecify.annotations.NullMarked;
