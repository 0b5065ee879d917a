package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What stands between two semicolons. */
public sealed interface Statement
        permits CreateTable,
                AlterTable,
                TableAnnotation,
                Statement.Defines,
                QueryExpr,
                Statement.UnreadableQuery,
                Statement.CreateView,
                Statement.Drop,
                Statement.DropSchemas,
                Statement.RenameSchema,
                Statement.Insert,
                Statement.SetPath,
                Statement.Transaction,
                Statement.Block,
                Statement.Conditional,
                Statement.Calls,
                Statement.SecureSomeTable,
                Statement.Unfollowed,
                Statement.Inert {
    /** A query that could not be parsed. It declares nothing, so the statements around it keep their meaning. */
    record UnreadableQuery(RelixException fault) implements Statement {}

    /** What a CREATE does when its name is taken. */
    enum IfExists {
        FAIL,
        KEEP,
        REPLACE
    }

    /** What is made of a query. */
    enum Created {
        VIEW,
        BARRIER,
        MATERIALIZED_VIEW,
        EMPTY_TABLE,
        FILLED_TABLE
    }

    /** CREATE VIEW, or CREATE TABLE … AS. The query is an {@link UnreadableQuery} if it could not be parsed. */
    record CreateView(
            RelationName name, List<Name> columns, Statement query, IfExists ifExists, Created created, int at, int end)
            implements Statement {}

    /** DROP TABLE or DROP VIEW. */
    record Drop(List<RelationName> names, boolean ifExists, int at) implements Statement {}

    record Defines(Definition definition, int at) implements Statement {}

    record DropSchemas(List<Name> names, int at) implements Statement {}

    record RenameSchema(Name schema, Name to, int at) implements Statement {}

    /** INSERT … VALUES, or COPY with its data. A null cell is DEFAULT. */
    record Insert(RelationName table, List<Expr.Reference> columns, List<List<@Nullable Expr>> rows, int at)
            implements Statement {}

    /** SET search_path. A local one ends with its transaction. */
    record SetPath(List<Name> schemas, boolean local) implements Statement {}

    record Transaction(Step step, int at) implements Statement {
        public enum Step {
            BEGIN,
            COMMIT,
            ROLLBACK,
            ROLLBACK_PART
        }
    }

    /**
     * The statements of another text: an included file, or a body in a procedural language.
     *
     * @param schema that of CREATE SCHEMA, if they are its elements
     */
    record Block(
            SourceText source,
            List<Statement> statements,
            @Nullable Name schema,
            boolean procedural,
            int at) implements Statement {}

    /** A statement that a condition may have kept from running. */
    record Conditional(Statement statement, Guard guard) implements Statement {}

    /**
     * What is known of such a condition.
     *
     * @param names the names by which it looks for an object. With none, it is the object of the statement
     */
    record Guard(Test test, Set<String> names) {
        public static final Guard UNKNOWN = new Guard(Test.OTHER, Set.of());

        public enum Test {
            ABSENT,
            PRESENT,
            OTHER
        }
    }

    /** The functions that a query may call, or a procedure, with the names that its strings hold. */
    record Calls(List<Name> routines, boolean procedure, List<RelationName> mentioned, int at) implements Statement {}

    /** ENABLE ROW LEVEL SECURITY on a table whose name is computed, and so may be any. */
    record SecureSomeTable(int at) implements Statement {}

    /** How much a statement may have changed. */
    enum Reach {
        NOTHING,
        ROWS,
        NAMED,
        /** The named relations, of which it makes the first. */
        MADE,
        EVERYTHING
    }

    /**
     * A statement whose effect relix cannot work out.
     *
     * @param ordinary whether a schema may well hold it, as it may an UPDATE, so that it is a fault only among queries
     */
    record Unfollowed(RelixException fault, boolean ordinary, Reach reach, List<RelationName> names, int at)
            implements Statement {}

    /** A statement that cannot affect a plan, such as GRANT. */
    record Inert() implements Statement {}
}
