package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.OrderKey;
import com.darkcollective.relix.sql.syntax.TableAnnotation;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads foreign keys, CHECK constraints and indexes. No query needs them, so one that cannot be read is passed over. */
final class AnnotationParser {
    private final Tokens tokens;
    private final ExprParser expressions;

    AnnotationParser(Tokens tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    /** The CREATE, ALTER or DROP of an index, from just after that verb. Or else null, with nothing taken. */
    @Nullable
    TableAnnotation index(String verb) {
        return attempt(tokens::atEndOfStatement, () -> switch (verb) {
            case "CREATE" -> createIndex();
            case "DROP" -> dropIndexes();
            default -> renameIndex();
        });
    }

    /** The foreign key of one column, or with null, one that lists its own. Or else null, with nothing taken. */
    @Nullable
    ForeignKey foreignKey(@Nullable Name name, @Nullable Name column, BooleanSupplier atEnd) {
        return attempt(atEnd, () -> {
            ForeignKey key = references(column == null ? listedColumns() : List.of(column));
            return name == null ? key : key.withName(name);
        });
    }

    /** A CHECK that is enforced. Or else null, with nothing taken. */
    AlterTable.@Nullable AddCheck check(@Nullable Name name, BooleanSupplier atEnd) {
        return !tokens.at(Keyword.CHECK)
                ? null
                : attempt(atEnd, () -> {
                    int at = tokens.offset();
                    tokens.advance();
                    tokens.expect(TokenKind.LEFT_PAREN, "'('");
                    Expr condition = expressions.expression();
                    tokens.expect(TokenKind.RIGHT_PAREN, "')'");
                    if (tokens.acceptWord("NO")) {
                        tokens.expectWord("INHERIT");
                    }
                    tokens.acceptWord("ENFORCED");
                    boolean validated = tokens.at(Keyword.NOT, Keyword.NULL) || !tokens.accept(Keyword.NOT);
                    if (!validated) {
                        tokens.expectWord("VALID");
                    }
                    return new AlterTable.AddCheck(name, condition, validated, at);
                });
    }

    private <T> @Nullable T attempt(BooleanSupplier atEnd, Supplier<T> reading) {
        int start = tokens.offset();
        try {
            T annotation = reading.get();
            if (atEnd.getAsBoolean()) {
                return annotation;
            }
        } catch (SyntaxException unreadable) {
            // The caller passes over it.
        }
        tokens.restartAt(start);
        return null;
    }

    private List<Name> listedColumns() {
        tokens.expect(Keyword.FOREIGN);
        tokens.expect(Keyword.KEY);
        return names();
    }

    private List<Name> names() {
        return tokens.parenthesizedList(() -> tokens.name("a column name"));
    }

    private ForeignKey references(List<Name> columns) {
        tokens.expect(Keyword.REFERENCES);
        RelationName parent = tokens.relationName();
        List<Name> referenced = tokens.at(TokenKind.LEFT_PAREN) ? names() : List.of();
        if (!referenced.isEmpty() && referenced.size() != columns.size()) {
            throw tokens.error("a foreign key must refer to as many columns as it has");
        }
        if (tokens.acceptWord("MATCH")) {
            tokens.label("FULL or SIMPLE");
        }
        while (tokens.accept(Keyword.ON)) {
            referentialAction();
        }
        return withAttributes(ForeignKey.of(columns, parent, referenced));
    }

    private void referentialAction() {
        tokens.label("DELETE or UPDATE");
        if (!tokens.acceptWord("SET")) {
            tokens.acceptWord("NO");
        }
        tokens.label("an action");
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            Skipper.parenthesized(tokens);
        }
    }

    private ForeignKey withAttributes(ForeignKey plain) {
        ForeignKey key = plain;
        while (!tokens.at(Keyword.NOT, Keyword.NULL)) {
            boolean on = !tokens.accept(Keyword.NOT);
            if (tokens.accept(Keyword.DEFERRABLE)) {
                key = key.withDeferrable(on || key.isDeferrable());
            } else if (tokens.acceptWord("ENFORCED")) {
                key = key.withEnforced(on);
            } else if (!on) {
                tokens.expectWord("VALID");
                key = key.withValidated(false);
            } else if (tokens.accept(Keyword.INITIALLY)) {
                key = key.withDeferrable(tokens.atWord("DEFERRED") || key.isDeferrable());
                tokens.label("DEFERRED or IMMEDIATE");
            } else {
                break;
            }
        }
        return key;
    }

    private TableAnnotation createIndex() {
        int at = tokens.offset();
        boolean unique = tokens.accept(Keyword.UNIQUE);
        indexWords();
        Name name = tokens.at(Keyword.ON) ? null : tokens.name("an index name");
        tokens.expect(Keyword.ON);
        // With ONLY it leaves out the partitions, and so is not unique over the table's rows.
        boolean only = tokens.accept(Keyword.ONLY);
        RelationName table = tokens.relationName();
        Name method = tokens.accept(Keyword.USING) ? tokens.name("an index method") : null;
        // A key with an operator class is not read, since relix could not tell which conditions it serves.
        List<OrderKey> keys = tokens.parenthesizedList(expressions::orderKey);
        if (tokens.acceptWord("INCLUDE")) {
            Skipper.parenthesized(tokens);
        }
        if (tokens.acceptWord("NULLS")) {
            tokens.accept(Keyword.NOT);
            tokens.expect(Keyword.DISTINCT);
        }
        if (tokens.accept(Keyword.WITH)) {
            Skipper.parenthesized(tokens);
        }
        if (tokens.acceptWord("TABLESPACE")) {
            tokens.name("a tablespace");
        }
        Expr condition = tokens.accept(Keyword.WHERE) ? expressions.expression() : null;
        return new TableAnnotation.CreateIndex(name, table, unique && !only, method, keys, condition, at);
    }

    private TableAnnotation dropIndexes() {
        indexWords();
        List<RelationName> names = tokens.commaList(tokens::relationName);
        tokens.acceptDropBehavior();
        return new TableAnnotation.DropIndexes(names);
    }

    private TableAnnotation renameIndex() {
        indexWords();
        RelationName index = tokens.relationName();
        tokens.expect(Keyword.RENAME);
        tokens.expect(Keyword.TO);
        return new TableAnnotation.RenameIndex(index, tokens.name("an index name"));
    }

    private void indexWords() {
        tokens.expectWord("INDEX");
        tokens.acceptWord("CONCURRENTLY");
        tokens.acceptIfExists();
    }
}
