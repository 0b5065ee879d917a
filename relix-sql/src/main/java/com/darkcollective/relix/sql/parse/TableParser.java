package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the columns and constraints of CREATE TABLE and ALTER TABLE. Those on which no rule relies are passed over. */
final class TableParser {
    private final Tokens tokens;
    private final ExprParser expressions;
    private final List<AlterTable.Action> elements;

    /** What is read is added to {@code elements}. */
    TableParser(Tokens tokens, List<AlterTable.Action> elements) {
        this.tokens = tokens;
        this.expressions = new QueryParser(tokens).expressions();
        this.elements = elements;
    }

    /** From just after the table's name. */
    CreateTable create(RelationName name, Statement.IfExists ifExists, boolean foreign, int at) {
        boolean partition = tokens.acceptWord("PARTITION");
        boolean derived = tokens.acceptWord("OF");
        List<RelationName> parents = partition ? List.of(tokens.relationName()) : List.of();
        TypeName type = derived && !partition ? TypeParser.name(tokens) : null;
        if (!derived || tokens.at(TokenKind.LEFT_PAREN)) {
            tokens.expect(TokenKind.LEFT_PAREN, "'('");
            while (!tokens.at(TokenKind.RIGHT_PAREN)) {
                element(!derived);
                if (!tokens.accept(TokenKind.COMMA)) {
                    break;
                }
            }
            tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        }
        if (tokens.acceptWord("INHERITS")) {
            parents = tokens.parenthesizedList(tokens::relationName);
        }
        if (partition
                || Stream.of("WITH", "USING", "ON", "PARTITION", "TABLESPACE", "SERVER", "WITHOUT")
                        .anyMatch(tokens::atWord)) {
            Skipper.statement(tokens); // Which rows it holds, and how they are stored.
        }
        return new CreateTable(name, elements, parents, type, partition, foreign, ifExists, at);
    }

    /** A column of a table that has its columns from elsewhere is not {@code typed}. */
    void element(boolean typed) {
        Name constraint = constraintName();
        boolean excludes = tokens.at(Keyword.EXCLUDE)
                && (constraint != null
                        || tokens.peek().keyword() == Keyword.USING
                        || tokens.peek().kind() == TokenKind.LEFT_PAREN);
        if (tokens.accept(Keyword.LIKE)) {
            like();
        } else if (tokens.at(Keyword.FOREIGN)) {
            foreignKey(constraint, null);
        } else if (tokens.accept(Keyword.NOT)) {
            tokens.expect(Keyword.NULL);
            Expr.Reference column = tokens.columnName();
            noInherit();
            if (tokens.atEndOfItem()) {
                elements.add(new AlterTable.SetNotNull(column, constraint));
            }
            Skipper.item(tokens); // NOT VALID.
        } else if (tokens.at(Keyword.CHECK) || excludes) {
            if (!check(constraint, tokens::atEndOfItem)) {
                other(constraint);
                Skipper.item(tokens);
            }
        } else if (constraint != null || atKey()) {
            key(constraint, null);
        } else {
            column(typed);
        }
    }

    private void like() {
        int at = tokens.offset();
        RelationName model = tokens.relationName();
        boolean defaults = false;
        boolean indexes = false;
        boolean checks = false;
        while (tokens.atWord("INCLUDING") || tokens.atWord("EXCLUDING")) {
            boolean includes = tokens.label("INCLUDING").folded().equals("including");
            String what = tokens.label("what to include").folded();
            defaults |= includes && what.matches("all|defaults|generated|identity");
            indexes = what.matches("all|indexes") ? includes : indexes;
            checks = what.matches("all|constraints") ? includes : checks;
        }
        elements.add(new AlterTable.Like(model, defaults, indexes, checks, at));
    }

    private void column(boolean typed) {
        boolean ifAbsent = tokens.acceptIfExists();
        Expr.Reference column = tokens.columnName();
        TypeName type = typed ? TypeParser.type(tokens) : null;
        if (!typed && tokens.accept(Keyword.WITH)) {
            tokens.expectWord("OPTIONS");
        }
        int place = elements.size();
        boolean required = false;
        boolean nullable = false;
        boolean generated = false;
        Name collation = null;
        Expr defaultValue = null;
        while (tokens.at(TokenKind.WORD)) {
            Name constraint = constraintName();
            if (atKey()) {
                key(constraint, column);
            } else if (tokens.at(Keyword.NULL) || tokens.at(Keyword.NOT, Keyword.NULL)) {
                nullable |= tokens.at(Keyword.NULL);
                required |= tokens.at(Keyword.NOT);
                if (nullable && required) {
                    throw tokens.error("a column cannot be both NULL and NOT NULL");
                }
                if (tokens.accept(Keyword.NOT)) {
                    elements.add(new AlterTable.SetNotNull(column, constraint));
                }
                tokens.advance();
                noInherit();
            } else if (tokens.accept(Keyword.COLLATE)) {
                collation = tokens.relationName().name();
            } else if (tokens.accept(Keyword.DEFAULT)) {
                defaultValue = defaultValue();
                generated |= defaultValue == null;
            } else if (tokens.atWord("GENERATED") || tokens.at(Keyword.AS)) {
                generated = true;
                skipOption();
            } else if (tokens.at(Keyword.REFERENCES)) {
                foreignKey(constraint, column.name());
            } else if (Stream.of("CHECK", "COMPRESSION", "OPTIONS", "STORAGE").anyMatch(tokens::atWord)) {
                if (!check(constraint, this::atNextOption)) {
                    other(constraint);
                    skipOption();
                }
            } else {
                throw tokens.expected("a constraint, ',' or ')'");
            }
        }
        if (type != null) {
            List<AlterTable.Action> constraints = elements.subList(place, elements.size());
            AlterTable.AddColumn added = new AlterTable.AddColumn(
                    new CreateTable.ColumnDefinition(
                            column.name(), type, collation, defaultValue, generated, column.at()),
                    ifAbsent,
                    List.copyOf(constraints));
            constraints.clear();
            elements.add(added);
        }
    }

    private void noInherit() {
        if (tokens.acceptWord("NO")) {
            tokens.expectWord("INHERIT");
        }
    }

    private boolean check(@Nullable Name constraint, BooleanSupplier atEnd) {
        AlterTable.AddCheck check = new AnnotationParser(tokens, expressions).check(constraint, atEnd);
        return check != null && elements.add(check);
    }

    private void other(@Nullable Name constraint) {
        if (constraint != null) {
            elements.add(new AlterTable.OtherConstraint(constraint));
        }
    }

    /** A default matters only to an INSERT, so one that cannot be read is null here, and refused there. */
    private @Nullable Expr defaultValue() {
        int start = tokens.offset();
        try {
            Expr value = expressions.operand();
            if (atNextOption()) {
                return value;
            }
        } catch (SyntaxException unreadable) {
            // Passed over below.
        }
        tokens.restartAt(start);
        skipOption();
        return null;
    }

    private void skipOption() {
        do {
            // In ON DELETE SET NULL and GENERATED BY DEFAULT, the last word starts no new option.
            if (tokens.acceptWord("SET") || tokens.acceptWord("STORAGE") || tokens.accept(Keyword.BY)) {
                tokens.advance();
            } else {
                Skipper.tokenOrGroup(tokens);
            }
        } while (!atNextOption());
    }

    private boolean atNextOption() {
        return switch (tokens.keyword()) {
            case CONSTRAINT, PRIMARY, UNIQUE, NULL, COLLATE, DEFAULT, CHECK, REFERENCES -> true;
            default -> tokens.at(Keyword.NOT, Keyword.NULL) || tokens.at(TokenKind.UNCLOSED) || tokens.atEndOfItem();
        };
    }

    private @Nullable Name constraintName() {
        return tokens.accept(Keyword.CONSTRAINT) ? tokens.name("a constraint name") : null;
    }

    private void foreignKey(@Nullable Name constraint, @Nullable Name column) {
        ForeignKey key = new AnnotationParser(tokens, expressions)
                .foreignKey(constraint, column, column == null ? tokens::atEndOfItem : this::atNextOption);
        if (key != null) {
            elements.add(new AlterTable.AddForeignKey(key));
        } else if (column == null) {
            Skipper.item(tokens);
        } else {
            skipOption();
        }
    }

    private boolean atKey() {
        return tokens.at(Keyword.PRIMARY) || tokens.at(Keyword.UNIQUE);
    }

    /** A key on one column, or with null, one that lists its own. */
    private void key(@Nullable Name name, Expr.@Nullable Reference column) {
        int at = tokens.offset();
        boolean primary = !tokens.accept(Keyword.UNIQUE);
        if (primary) {
            tokens.expect(Keyword.PRIMARY);
            tokens.expect(Keyword.KEY);
        } else if (tokens.acceptWord("NULLS")) {
            tokens.accept(Keyword.NOT);
            tokens.expect(Keyword.DISTINCT);
        }
        if (column == null && tokens.accept(Keyword.USING)) {
            tokens.expectWord("INDEX");
            elements.add(new AlterTable.AdoptIndex(name, tokens.name("an index name"), primary, deferrable(), at));
            return;
        }
        List<Expr.Reference> listed = column == null ? tokens.parenthesizedList(this::keyColumn) : List.of(column);
        while (tokens.acceptWord("INCLUDE") || tokens.accept(Keyword.WITH)) {
            Skipper.parenthesized(tokens);
        }
        if (tokens.accept(Keyword.USING)) {
            tokens.expectWord("INDEX");
            tokens.expectWord("TABLESPACE");
            tokens.name("a tablespace");
        }
        elements.add(new CreateTable.Key(name, listed, primary, deferrable(), at));
    }

    /** WITHOUT OVERLAPS admits no empty range, and any other overlaps itself, so it makes a key too. */
    private Expr.Reference keyColumn() {
        Expr.Reference column = tokens.columnName();
        if (tokens.acceptWord("WITHOUT")) {
            tokens.expectWord("OVERLAPS");
        }
        return column;
    }

    private boolean deferrable() {
        boolean deferrable = tokens.accept(Keyword.DEFERRABLE);
        if (tokens.at(Keyword.NOT, Keyword.DEFERRABLE)) {
            tokens.advance();
            tokens.advance();
        }
        if (tokens.accept(Keyword.INITIALLY)) {
            deferrable |= tokens.atWord("DEFERRED");
            tokens.advance();
        }
        return deferrable;
    }
}
