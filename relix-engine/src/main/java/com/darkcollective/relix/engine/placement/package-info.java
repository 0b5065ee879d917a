/** Where each table is, and which database can run a part of a plan with the plan's meaning. */
@NullMarked
package com.darkcollective.relix.engine.placement;

import org.jspecify.annotations.NullMarked;
