/** What every tree is made of: relations, operands, predicates, columns and types. */
@NullMarked
package com.darkcollective.relix.ast;

import org.jspecify.annotations.NullMarked;
