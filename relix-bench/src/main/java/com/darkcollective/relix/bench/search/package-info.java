/** Times the search for an order of joins, beside Calcite's DPhyp. */
@NullMarked
package com.darkcollective.relix.bench.search;

import org.jspecify.annotations.NullMarked;
