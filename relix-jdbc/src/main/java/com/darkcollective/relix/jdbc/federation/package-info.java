/** Read-only queries across sources, behind the interfaces of JDBC. */
@NullMarked
package com.darkcollective.relix.jdbc.federation;

import org.jspecify.annotations.NullMarked;
