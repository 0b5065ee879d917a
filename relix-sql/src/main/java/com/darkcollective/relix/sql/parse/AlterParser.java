package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads ALTER TABLE and ALTER VIEW. */
final class AlterParser {
    private static final Set<String> INERT_ACTIONS =
            Set.of("OWNER", "ENABLE", "FORCE", "NO", "NOT", "OF", "CLUSTER", "REPLICA", "OPTIONS", "DEPENDS");

    private final Tokens tokens;
    private final List<AlterTable.Action> actions = new ArrayList<>();

    AlterParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** From just after TABLE. */
    Statement alter() {
        if (tokens.accept(Keyword.ALL)) {
            Skipper.statement(tokens); // Those of a tablespace move to another.
            return new Statement.Inert();
        }
        boolean ifExists = tokens.acceptIfExists();
        boolean only = tokens.accept(Keyword.ONLY);
        int at = tokens.offset();
        RelationName name = tokens.relationName();
        tokens.accept(TokenKind.STAR);
        do {
            action();
        } while (tokens.accept(TokenKind.COMMA));
        return actions.isEmpty() ? new Statement.Inert() : new AlterTable(name, actions, only, ifExists, at);
    }

    private void action() {
        if (tokens.acceptWord("ADD")) {
            tokens.accept(Keyword.COLUMN);
            new TableParser(tokens, actions).element(true);
            return;
        }
        if (tokens.acceptWord("ALTER")) {
            alterPart();
        } else if (tokens.acceptWord("DROP")) {
            drop();
        } else if (tokens.acceptWord("RENAME")) {
            rename();
        } else if (tokens.atWord("ATTACH") || tokens.atWord("DETACH")) {
            boolean joins = tokens.label("ATTACH").folded().equals("attach");
            tokens.expectWord("PARTITION");
            actions.add(new AlterTable.Partition(tokens.relationName(), joins));
        } else if (tokens.atWord("INHERIT") || (tokens.atWord("NO") && tokens.peekIsWord("INHERIT"))) {
            boolean joins = !tokens.acceptWord("NO");
            tokens.advance();
            actions.add(new AlterTable.Parent(tokens.relationName(), joins));
        } else if (tokens.atWord("SET") || tokens.atWord("RESET")) {
            set(tokens.label("SET").folded().equals("set"));
        } else if (tokens.acceptWord("VALIDATE")) {
            tokens.expect(Keyword.CONSTRAINT);
            actions.add(new AlterTable.ValidateConstraint(name()));
        } else if ((tokens.atWord("ENABLE") || tokens.atWord("DISABLE")) && tokens.peekIsWord("ROW")) {
            actions.add(new AlterTable.SetRowSecurity(tokens.atWord("ENABLE")));
        } else if (tokens.acceptWord("DISABLE")) {
            if (tokens.acceptWord("TRIGGER") && tokens.at(Keyword.ALL)) {
                actions.add(new AlterTable.DisableTriggers());
            }
        } else if (!INERT_ACTIONS.contains(tokens.upperText())) {
            throw tokens.at(TokenKind.WORD)
                    ? tokens.unsupported("ALTER TABLE … " + tokens.upperText())
                    : tokens.expected("ADD, ALTER or another action");
        }
        Skipper.item(tokens);
    }

    private void set(boolean sets) {
        if (tokens.acceptWord("SCHEMA")) {
            actions.add(new AlterTable.Move(name(), null));
            return;
        }
        Boolean barrier = ViewOptions.barrier(tokens, null, sets);
        if (barrier != null) {
            actions.add(new AlterTable.SetBarrier(barrier));
        }
    }

    private void alterPart() {
        if (tokens.accept(Keyword.CONSTRAINT)) {
            actions.add(new AlterTable.LoosenConstraint(name()));
            return;
        }
        tokens.accept(Keyword.COLUMN);
        Expr.Reference column = tokens.columnName();
        boolean drops = tokens.acceptWord("DROP");
        boolean sets = tokens.acceptWord("SET");
        tokens.acceptWord("DATA");
        if (tokens.acceptWord("TYPE")) {
            TypeName type = TypeParser.type(tokens);
            actions.add(new AlterTable.SetType(
                    column,
                    type,
                    tokens.accept(Keyword.COLLATE) ? tokens.relationName().name() : null));
        } else if ((sets || drops) && tokens.at(Keyword.NOT, Keyword.NULL)) {
            actions.add(sets ? new AlterTable.SetNotNull(column, null) : new AlterTable.DropNotNull(column));
        } else if (Stream.of("DEFAULT", "ADD", "EXPRESSION", "IDENTITY").anyMatch(tokens::atWord)) {
            actions.add(new AlterTable.ChangeDefault(column));
        } else if (drops || !(sets || Stream.of("RESET", "RESTART", "OPTIONS").anyMatch(tokens::atWord))) {
            throw tokens.expected("TYPE, SET or DROP and what to change");
        }
    }

    /** The database does the drops of a statement before its other actions. */
    private void drop() {
        boolean constraint = tokens.accept(Keyword.CONSTRAINT);
        tokens.accept(Keyword.COLUMN);
        boolean ifExists = tokens.acceptIfExists();
        Expr.Reference part = tokens.columnName();
        boolean cascades = tokens.acceptDropBehavior();
        if (!tokens.atEndOfItem()) {
            throw tokens.expected("',' or ';'");
        }
        actions.add(
                0,
                constraint
                        ? new AlterTable.DropConstraint(part.name(), ifExists, cascades)
                        : new AlterTable.DropColumn(part, ifExists, cascades));
    }

    private void rename() {
        if (tokens.accept(Keyword.TO)) {
            actions.add(new AlterTable.Move(null, name()));
            return;
        }
        boolean constraint = tokens.accept(Keyword.CONSTRAINT);
        tokens.accept(Keyword.COLUMN);
        Expr.Reference part = tokens.columnName();
        tokens.expect(Keyword.TO);
        actions.add(
                constraint
                        ? new AlterTable.RenameConstraint(part.name(), name())
                        : new AlterTable.RenameColumn(part, name()));
    }

    private Name name() {
        return tokens.name("a name");
    }
}
