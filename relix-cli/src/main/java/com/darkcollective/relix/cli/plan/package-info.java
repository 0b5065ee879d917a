/** What the command reads off a plan. */
@NullMarked
package com.darkcollective.relix.cli.plan;

import org.jspecify.annotations.NullMarked;
