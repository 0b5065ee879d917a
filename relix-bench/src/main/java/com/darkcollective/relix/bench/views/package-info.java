/** The time to match a query among many materialized views. */
@NullMarked
package com.darkcollective.relix.bench.views;

import org.jspecify.annotations.NullMarked;
