/** What the names of a query refer to, and the state that its translators share. */
@NullMarked
package com.darkcollective.relix.sql.translate.scope;

import org.jspecify.annotations.NullMarked;
