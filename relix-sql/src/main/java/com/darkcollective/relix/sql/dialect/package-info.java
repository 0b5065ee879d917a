/** Where the dialects give the same text different meanings. */
@NullMarked
package com.darkcollective.relix.sql.dialect;

import org.jspecify.annotations.NullMarked;
