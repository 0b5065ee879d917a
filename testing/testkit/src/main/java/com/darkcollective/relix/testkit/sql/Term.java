package com.darkcollective.relix.testkit.sql;

/** A column, or after grouping a key or an aggregate. Only a qualified column means the same inside a subquery. */
record Term(String text, Sort sort, boolean qualified) {}
