/** The engines that SQL is written for: what each can do, and how it spells it. */
@NullMarked
package com.darkcollective.relix.sql.dialect;

import org.jspecify.annotations.NullMarked;
