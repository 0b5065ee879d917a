package com.darkcollective.relix.sql.syntax;

import java.util.List;

/** A type: its words in lower case, such as {@code character varying}, and the numbers in its parentheses. */
public record TypeName(String words, List<Integer> modifiers, int at) {}
