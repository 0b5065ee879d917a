package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Expr;

/** Reads {@code table WHERE condition}. */
public final class RowFilterParser {
    public record Filter(RelationName table, Expr condition) {}

    private RowFilterParser() {}

    public static Filter parse(SourceText source, Semantics semantics) {
        Limits.checkText(source);
        Tokens tokens = new Tokens(source, semantics);
        tokens.inRowFilter = true;
        RelationName table = tokens.relationName();
        tokens.expect(Keyword.WHERE);
        Expr condition = new QueryParser(tokens).expressions().expression();
        tokens.expect(TokenKind.END, "the end of the row filter");
        return new Filter(table, condition);
    }
}
