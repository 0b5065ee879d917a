package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads CREATE TABLE. */
final class CreateTableParser {
    private final Tokens tokens;
    private final List<CreateTable.ColumnDefinition> columns = new ArrayList<>();
    private final List<CreateTable.Key> keys = new ArrayList<>();

    CreateTableParser(Tokens tokens) {
        this.tokens = tokens;
    }

    CreateTable createTable() {
        tokens.expect(Keyword.CREATE);
        tokens.expect(Keyword.TABLE);
        tokens.refuseIf(tokens.at(Keyword.IF, Keyword.NOT), "IF NOT EXISTS");
        int at = tokens.offset();
        RelationName name = tokens.relationName();
        tokens.refuseIf(tokens.at(Keyword.AS), "CREATE TABLE … AS");
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        do {
            element();
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        return new CreateTable(name, columns, keys, at);
    }

    private void element() {
        boolean named = constraintName();
        tokens.refuseIf(tokens.at(Keyword.FOREIGN), "FOREIGN KEY");
        tokens.refuseIf(tokens.at(Keyword.CHECK), "CHECK");
        tokens.refuseIf(tokens.at(Keyword.LIKE), "CREATE TABLE … LIKE");
        if (!named && !atKey()) {
            column();
            return;
        }
        int at = tokens.offset();
        boolean primary = keyIsPrimary();
        keys.add(new CreateTable.Key(tokens.parenthesizedList(this::columnName), primary, at));
        refuseOption();
    }

    private void column() {
        Expr.Reference column = columnName();
        TypeName type = TypeParser.type(tokens);
        boolean notNull = false;
        boolean nullable = false;
        while (constraintName() || tokens.at(TokenKind.WORD)) {
            int at = tokens.offset();
            if (atKey()) {
                keys.add(new CreateTable.Key(List.of(column), keyIsPrimary(), at));
            } else if (tokens.at(Keyword.NULL) || tokens.at(Keyword.NOT, Keyword.NULL)) {
                nullable |= tokens.at(Keyword.NULL);
                notNull |= tokens.at(Keyword.NOT);
                if (nullable && notNull) {
                    throw tokens.error("a column cannot be both NULL and NOT NULL");
                }
                tokens.accept(Keyword.NOT);
                tokens.advance();
            } else {
                refuseOption();
                throw tokens.expected("a constraint, ',' or ')'");
            }
        }
        columns.add(new CreateTable.ColumnDefinition(column.name(), type, notNull, column.at()));
    }

    private Expr.Reference columnName() {
        int at = tokens.offset();
        return new Expr.Reference(null, tokens.name("a column name"), at);
    }

    private boolean constraintName() {
        boolean named = tokens.accept(Keyword.CONSTRAINT);
        if (named) {
            tokens.name("a constraint name");
        }
        return named;
    }

    private boolean atKey() {
        return tokens.at(Keyword.PRIMARY) || tokens.at(Keyword.UNIQUE);
    }

    private boolean keyIsPrimary() {
        if (tokens.accept(Keyword.UNIQUE)) {
            return false;
        }
        tokens.expect(Keyword.PRIMARY);
        tokens.expect(Keyword.KEY);
        return true;
    }

    private void refuseOption() {
        String word = tokens.text().toUpperCase(Locale.ROOT);
        tokens.refuseIf(
                List.of("CHECK", "COLLATE", "DEFAULT", "DEFERRABLE", "GENERATED", "INCLUDE", "INITIALLY", "REFERENCES")
                        .contains(word),
                word);
    }
}
