package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import java.util.ArrayList;
import java.util.List;

/** Reads the definitions of a WITH, with their SEARCH and CYCLE clauses. */
final class WithParser {
    private final Tokens tokens;
    private final QueryParser queries;

    /** The bare names of the tables in the definitions of the WITH RECURSIVE clauses that are being read. */
    private final List<Name> reads = new ArrayList<>();

    private int recursions;

    WithParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.queries = queries;
    }

    RelationName noteRead(RelationName table) {
        if (recursions > 0 && table.schema() == null) {
            reads.add(table.name());
        }
        return table;
    }

    List<QueryExpr.Definition> definitions(boolean recursive) {
        int around = recursions;
        recursions += recursive ? 1 : 0;
        List<QueryExpr.Definition> definitions = tokens.commaList(() -> definition(recursive));
        recursions = around;
        return definitions;
    }

    private QueryExpr.Definition definition(boolean recursive) {
        Alias name = tokens.alias();
        tokens.expect(Keyword.AS);
        boolean materialized = tokens.acceptWord("MATERIALIZED");
        boolean inlinable = !materialized && tokens.accept(Keyword.NOT);
        if (inlinable) {
            tokens.expectWord("MATERIALIZED");
        }
        int start = reads.size();
        QueryExpr query = queries.parenthesized();
        tokens.refuseIf(
                !tokens.has(Convention.NATIVE_FORMS) && (tokens.atWord("SEARCH") || tokens.atWord("CYCLE")),
                "SEARCH or CYCLE");
        return new QueryExpr.Definition(
                name,
                query,
                materialized,
                inlinable,
                tokens.atWord("SEARCH") ? search() : null,
                tokens.atWord("CYCLE") ? cycle() : null,
                recursive ? List.copyOf(reads.subList(start, reads.size())) : List.of());
    }

    private QueryExpr.Search search() {
        tokens.advance();
        boolean depthFirst = tokens.acceptWord("DEPTH");
        if (!depthFirst) {
            tokens.expectWord("BREADTH");
        }
        tokens.expectWord("FIRST");
        tokens.expect(Keyword.BY);
        return new QueryExpr.Search(depthFirst, tokens.commaList(tokens::columnName), nameAfter("SET"));
    }

    private QueryExpr.Cycle cycle() {
        int at = tokens.advance();
        List<Expr.Reference> keys = tokens.commaList(tokens::columnName);
        Name mark = nameAfter("SET");
        Expr found = new Expr.Constant(true, at);
        Expr otherwise = new Expr.Constant(false, at);
        if (tokens.acceptWord("TO")) {
            found = queries.expressions().primary();
            tokens.expectWord("DEFAULT");
            otherwise = queries.expressions().primary();
        }
        return new QueryExpr.Cycle(keys, mark, found, otherwise, nameAfter("USING"), at);
    }

    private Name nameAfter(String word) {
        tokens.expectWord(word);
        return tokens.name("a column name");
    }
}
