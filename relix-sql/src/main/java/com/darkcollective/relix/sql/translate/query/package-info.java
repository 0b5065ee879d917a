/** Queries and their expressions to bound plans. Start at {@code QueryTranslator}. */
@NullMarked
package com.darkcollective.relix.sql.translate.query;

import org.jspecify.annotations.NullMarked;
