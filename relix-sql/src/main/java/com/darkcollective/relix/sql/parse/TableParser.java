package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.syntax.TableAnnotation;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads CREATE TABLE and ALTER TABLE. Constraints that no rule relies on, such as CHECK, are passed over. */
final class TableParser {
    private static final Set<String> INERT_ACTIONS =
            Set.of("OWNER", "ENABLE", "FORCE", "NO", "CLUSTER", "REPLICA", "OPTIONS");

    private final Tokens tokens;
    private final ExprParser expressions;
    private final List<CreateTable.ColumnDefinition> columns = new ArrayList<>();
    private final List<CreateTable.Key> keys = new ArrayList<>();
    private final List<Expr.Reference> notNull = new ArrayList<>();
    private final List<Expr.Reference> defaulted = new ArrayList<>();
    private final List<RelationName> partitions = new ArrayList<>();
    private final List<TableAnnotation> annotations = new ArrayList<>();
    private @Nullable Boolean barrier;

    TableParser(Tokens tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    /** From just after TABLE. */
    CreateTable create(Statement.IfExists ifExists, boolean foreign) {
        int at = tokens.offset();
        RelationName name = tokens.relationName();
        tokens.refuseIf(tokens.at(Keyword.AS), "CREATE TABLE … AS");
        tokens.refuseIf(tokens.atWord("OF"), "a table made OF a type");
        if (tokens.acceptWord("PARTITION")) {
            tokens.expectWord("OF");
            RelationName parent = tokens.relationName();
            Skipper.statement(tokens); // Its bounds, and constraints that no plan needs.
            return new CreateTable(name, columns, keys, annotations, List.of(parent), true, foreign, ifExists, at);
        }
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        while (!tokens.at(TokenKind.RIGHT_PAREN)) {
            element(name);
            if (!tokens.accept(TokenKind.COMMA)) {
                break;
            }
        }
        tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        List<RelationName> parents =
                tokens.acceptWord("INHERITS") ? tokens.parenthesizedList(tokens::relationName) : List.of();
        tokens.refuseIf(tokens.at(Keyword.AS), "CREATE TABLE … AS");
        if (tokens.at(Keyword.WITH)
                || tokens.at(Keyword.USING)
                || tokens.at(Keyword.ON)
                || Stream.of("PARTITION", "TABLESPACE", "SERVER", "WITHOUT").anyMatch(tokens::atWord)) {
            Skipper.statement(tokens); // How the rows are stored.
        }
        return new CreateTable(name, columns, keys, annotations, parents, false, foreign, ifExists, at);
    }

    /** From just after TABLE. */
    Statement alter() {
        boolean ifExists = tokens.acceptIfExists();
        boolean only = tokens.accept(Keyword.ONLY);
        int at = tokens.offset();
        RelationName name = tokens.relationName();
        do {
            action(name);
        } while (tokens.accept(TokenKind.COMMA));
        if (barrier != null) {
            return new Statement.AlterView(name, barrier, ifExists, at);
        }
        return new Statement.AlterTable(
                name, columns, keys, notNull, defaulted, partitions, annotations, only, ifExists, at);
    }

    private void action(RelationName name) {
        if (tokens.acceptWord("ADD")) {
            tokens.accept(Keyword.COLUMN);
            element(name);
            return;
        }
        if (tokens.acceptWord("ALTER")) {
            tokens.accept(Keyword.COLUMN);
            Expr.Reference column = tokens.columnName();
            boolean sets = tokens.acceptWord("SET");
            tokens.refuseIf(
                    tokens.atWord("TYPE") || tokens.atWord("DATA") || tokens.atWord("DROP"),
                    "ALTER TABLE that changes or relaxes a column");
            if (sets && tokens.at(Keyword.NOT)) {
                notNull.add(column);
            } else if (tokens.at(Keyword.DEFAULT) || tokens.atWord("ADD")) {
                defaulted.add(column);
            }
        } else if (tokens.acceptWord("ATTACH")) {
            tokens.expectWord("PARTITION");
            partitions.add(tokens.relationName());
        } else if (tokens.atWord("SET")) {
            tokens.advance();
            tokens.refuseIf(tokens.atWord("SCHEMA"), "ALTER TABLE … SET SCHEMA");
            barrier = ViewOptions.barrier(tokens, barrier, true);
        } else if (tokens.acceptWord("RESET")) {
            barrier = ViewOptions.barrier(tokens, barrier, false);
        } else if (tokens.acceptWord("VALIDATE")) {
            Name constraint = constraintName();
            if (constraint != null) {
                annotations.add(new TableAnnotation.ValidateConstraint(name, constraint));
            }
        } else if (tokens.acceptWord("DISABLE")) {
            if (tokens.acceptWord("TRIGGER") && tokens.at(Keyword.ALL)) {
                annotations.add(new TableAnnotation.DisableTriggers(name));
            }
        } else if (!INERT_ACTIONS.contains(tokens.upperText())) {
            throw tokens.at(TokenKind.WORD)
                    ? tokens.unsupported("ALTER TABLE … " + tokens.upperText())
                    : tokens.expected("ADD, ALTER or another action");
        }
        Skipper.item(tokens);
    }

    private void element(RelationName table) {
        Name constraint = constraintName();
        boolean named = constraint != null;
        tokens.refuseIf(tokens.at(Keyword.LIKE), "CREATE TABLE … LIKE");
        boolean excludes = tokens.at(Keyword.EXCLUDE)
                && (named
                        || tokens.peek().keyword() == Keyword.USING
                        || tokens.peek().kind() == TokenKind.LEFT_PAREN);
        if (tokens.at(Keyword.FOREIGN)) {
            foreignKey(table, constraint, null);
        } else if (tokens.at(Keyword.CHECK) || tokens.at(Keyword.NOT) || excludes) {
            Skipper.item(tokens);
        } else if (named || atKey()) {
            key(null);
        } else {
            column(table);
        }
    }

    private void column(RelationName table) {
        Expr.Reference column = tokens.columnName();
        TypeName type = TypeParser.type(tokens);
        boolean required = false;
        boolean nullable = false;
        boolean generated = false;
        Name collation = null;
        Expr fallback = null;
        while (tokens.at(TokenKind.WORD)) {
            Name constraint = constraintName();
            if (atKey()) {
                key(column);
            } else if (tokens.at(Keyword.NULL) || tokens.at(Keyword.NOT, Keyword.NULL)) {
                nullable |= tokens.at(Keyword.NULL);
                required |= tokens.at(Keyword.NOT);
                if (nullable && required) {
                    throw tokens.error("a column cannot be both NULL and NOT NULL");
                }
                tokens.accept(Keyword.NOT);
                tokens.advance();
            } else if (tokens.accept(Keyword.COLLATE)) {
                collation = tokens.relationName().name();
            } else if (tokens.accept(Keyword.DEFAULT)) {
                fallback = fallback();
                generated |= fallback == null;
            } else if (tokens.atWord("GENERATED") || tokens.at(Keyword.AS)) {
                generated = true;
                skipOption();
            } else if (tokens.at(Keyword.REFERENCES)) {
                foreignKey(table, constraint, column.name());
            } else if (tokens.at(Keyword.CHECK) || tokens.atWord("COMPRESSION") || tokens.atWord("OPTIONS")) {
                skipOption();
            } else {
                throw tokens.expected("a constraint, ',' or ')'");
            }
        }
        columns.add(new CreateTable.ColumnDefinition(
                column.name(), type, collation, required, fallback, generated, column.at()));
    }

    /** A default matters only to an INSERT, so one that cannot be read is null here, and refused there. */
    private @Nullable Expr fallback() {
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
            if (tokens.acceptWord("SET") || tokens.accept(Keyword.BY) || !tokens.at(TokenKind.LEFT_PAREN)) {
                tokens.advance();
            } else {
                Skipper.parenthesized(tokens);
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

    private void foreignKey(RelationName table, @Nullable Name constraint, @Nullable Name column) {
        TableAnnotation key = new AnnotationParser(tokens, expressions)
                .foreignKey(table, constraint, column, column == null ? tokens::atEndOfItem : this::atNextOption);
        if (key != null) {
            annotations.add(key);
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
    private void key(Expr.@Nullable Reference column) {
        int at = tokens.offset();
        boolean primary = !tokens.accept(Keyword.UNIQUE);
        if (primary) {
            tokens.expect(Keyword.PRIMARY);
            tokens.expect(Keyword.KEY);
        } else if (tokens.acceptWord("NULLS")) {
            tokens.accept(Keyword.NOT);
            tokens.expect(Keyword.DISTINCT);
        }
        List<Expr.Reference> listed = column == null ? tokens.parenthesizedList(tokens::columnName) : List.of(column);
        while (tokens.acceptWord("INCLUDE") || tokens.accept(Keyword.WITH)) {
            Skipper.parenthesized(tokens);
        }
        boolean deferrable = tokens.accept(Keyword.DEFERRABLE);
        if (tokens.at(Keyword.NOT, Keyword.DEFERRABLE)) {
            tokens.advance();
            tokens.advance();
        }
        if (tokens.accept(Keyword.INITIALLY)) {
            deferrable |= tokens.atWord("DEFERRED");
            tokens.advance();
        }
        keys.add(new CreateTable.Key(listed, primary, deferrable, at));
    }
}
