/** What both kinds of connection share. Not part of the API. */
@NullMarked
package com.darkcollective.relix.jdbc.internal;

import org.jspecify.annotations.NullMarked;
