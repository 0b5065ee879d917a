package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What makes, changes or drops a routine, a type, a cast, a collation or an extension. */
public sealed interface Definition {
    /** What an ALTER or a DROP concerns. */
    enum ObjectKind {
        ROUTINE,
        TYPE,
        COLLATION,
        EXTENSION
    }

    enum Mode {
        IN,
        OUT,
        INOUT,
        VARIADIC
    }

    enum Option {
        IMMUTABLE,
        STABLE,
        VOLATILE,
        STRICT,
        CALLED,
        LEAKPROOF,
        NOT_LEAKPROOF,
        WINDOW
    }

    /** A type by its name or, as {@code t.c%TYPE}, by a column that has it. */
    sealed interface TypeReference {}

    record Named(TypeName name) implements TypeReference {}

    record TypeOf(RelationName table, Name column, int at) implements TypeReference {}

    /** One with no name has the empty one. */
    record Parameter(Mode mode, String name, TypeReference type, boolean optional) {
        public static Parameter positional(TypeName type) {
            return new Parameter(Mode.IN, "", new Named(type), false);
        }
    }

    /** With no parameters given, it is whatever has the name. */
    record Target(
            ObjectKind kind, RelationName name, @Nullable List<Parameter> parameters) {}

    /** A function or a procedure. The columns of RETURNS TABLE are among its parameters. */
    record CreateFunction(
            RelationName name,
            List<Parameter> parameters,
            @Nullable TypeReference result,
            boolean returnsSet,
            boolean procedure,
            List<Option> options,
            Supplier<Statement> body)
            implements Definition {}

    /** {@code direct} counts the parameters before ORDER BY, and is -1 if there is none. */
    record CreateAggregate(
            RelationName name,
            List<Parameter> parameters,
            int direct,
            TypeName state,
            RelationName transition,
            @Nullable RelationName finish)
            implements Definition {}

    record CreateOperator(RelationName name, List<TypeName> operands, RelationName function) implements Definition {}

    /** CREATE CAST or DROP CAST, and whether the engine then converts without being asked. */
    record Cast(TypeName from, TypeName to, boolean implicit) implements Definition {}

    record CreateEnum(RelationName name, List<String> labels) implements Definition {}

    record Attribute(Name name, TypeName type, @Nullable Name collation) {}

    record CreateRecord(RelationName name, List<Attribute> attributes) implements Definition {}

    record CreateDomain(
            RelationName name, TypeName base, @Nullable Name collation) implements Definition {}

    record CreateRange(
            RelationName name, TypeName bound, @Nullable RelationName multirange) implements Definition {}

    /** A base type, or the shell of one. */
    record CreateBase(
            RelationName name,
            char category,
            boolean preferred,
            @Nullable TypeName element) implements Definition {}

    record CreateExtension(String name, @Nullable Name schema) implements Definition {}

    record AlterFunction(Target target, List<Option> options) implements Definition {}

    /** With no neighbor, the label comes last. */
    record AddLabel(
            RelationName type, String label, @Nullable String neighbor, boolean before) implements Definition {}

    record RenameLabel(RelationName type, String label, String to) implements Definition {}

    record AlterRecord(RelationName type, List<AttributeChange> changes) implements Definition {}

    /** With no name an attribute is added, and with nothing else it is dropped. */
    record AttributeChange(
            @Nullable Name name,
            @Nullable Name newName,
            @Nullable Attribute becomes) {}

    /** RENAME TO or SET SCHEMA. */
    record Move(
            Target target, @Nullable Name schema, @Nullable Name name) implements Definition {}

    record Remove(List<Target> targets, boolean cascades) implements Definition {}
}
