package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.source.RelixException;

/** What stands between two semicolons. */
public sealed interface Statement permits CreateTable, Select, Statement.UnreadableQuery {
    /** A query that could not be parsed. It declares nothing, so the statements around it keep their meaning. */
    record UnreadableQuery(RelixException fault) implements Statement {}
}
