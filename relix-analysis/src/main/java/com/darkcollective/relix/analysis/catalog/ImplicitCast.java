package com.darkcollective.relix.analysis.catalog;

import com.darkcollective.relix.ast.Type;

/** A conversion that the engine makes without being asked. */
public record ImplicitCast(Type from, Type to) {}
