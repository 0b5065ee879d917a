/** Tools for work on trees, which the relix modules share: walks, scopes, limits and error text. Not part of the API. */
@NullMarked
package com.darkcollective.relix.ast.internal;

import org.jspecify.annotations.NullMarked;
