package com.darkcollective.relix.testkit.sql;

import java.util.List;

/** A table's name or a query, and the names of its columns. */
record RelationText(String text, List<String> columns) {}
