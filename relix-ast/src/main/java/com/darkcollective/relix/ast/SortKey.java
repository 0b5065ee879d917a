package com.darkcollective.relix.ast;

/** One key of an ordering. */
public record SortKey(Operand value, SortOrder order) {}
