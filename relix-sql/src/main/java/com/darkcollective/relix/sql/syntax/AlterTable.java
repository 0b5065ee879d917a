package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.ForeignKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE or ALTER VIEW, with those of its actions on which a plan can depend. */
public record AlterTable(RelationName table, List<Action> actions, boolean only, boolean ifExists, int at)
        implements Statement {
    /** An action, or an element of CREATE TABLE. */
    public interface Action {}

    public record AddColumn(CreateTable.ColumnDefinition column, boolean ifAbsent, List<Action> constraints)
            implements Action {}

    /** LIKE in CREATE TABLE. */
    public record Like(RelationName model, boolean defaults, boolean indexes, boolean checks, int at)
            implements Action {}

    public record DropColumn(Expr.Reference column, boolean ifExists, boolean cascades) implements Action {}

    public record RenameColumn(Expr.Reference column, Name to) implements Action {}

    public record SetType(
            Expr.Reference column, TypeName type, @Nullable Name collation) implements Action {}

    public record SetNotNull(
            Expr.Reference column, @Nullable Name constraint) implements Action {}

    public record DropNotNull(Expr.Reference column) implements Action {}

    public record ChangeDefault(Expr.Reference column) implements Action {}

    /** A key made of an index. */
    public record AdoptIndex(@Nullable Name name, Name index, boolean primary, boolean deferrable, int at)
            implements Action {}

    public record AddCheck(@Nullable Name name, Expr condition, boolean validated, int at) implements Action {}

    /** A constraint on which no rule relies, such as EXCLUDE. */
    public record OtherConstraint(Name name) implements Action {}

    public record DropConstraint(Name name, boolean ifExists, boolean cascades) implements Action {}

    /** DROP CONSTRAINT of a name that is computed. */
    public record DropAnyConstraint() implements Action {}

    public record RenameConstraint(Name name, Name to) implements Action {}

    public record ValidateConstraint(Name name) implements Action {}

    /** ALTER CONSTRAINT, after which a foreign key may not hold. */
    public record LoosenConstraint(Name name) implements Action {}

    public record AddForeignKey(ForeignKey key) implements Action {}

    /** DISABLE TRIGGER ALL, which stops the checks of the foreign keys from the table and to it. */
    public record DisableTriggers() implements Action {}

    /** ATTACH PARTITION or DETACH PARTITION. */
    public record Partition(RelationName partition, boolean joins) implements Action {}

    /** INHERIT or NO INHERIT. */
    public record Parent(RelationName parent, boolean joins) implements Action {}

    /** RENAME TO or SET SCHEMA. */
    public record Move(@Nullable Name schema, @Nullable Name name) implements Action {}

    public record SetBarrier(boolean on) implements Action {}

    /** ENABLE or DISABLE ROW LEVEL SECURITY. */
    public record SetRowSecurity(boolean on) implements Action {}
}
