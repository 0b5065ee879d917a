package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.routine.DeclaredRoutines;
import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.translate.scalar.SqlTypes;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the enums, records and domains of a text their structure. One that the text alters keeps only its name. */
public final class TypeDeclarations {
    private TypeDeclarations() {}

    public static Routines of(List<Statement> statements, Translation translation) {
        Set<Type> altered = new HashSet<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.AlterType alter) {
                altered.add(Type.named(alter.name().words()));
            }
        }
        List<NativeType> types = new ArrayList<>();
        for (Statement statement : statements) {
            Type type = statement instanceof Statement.TypeDefinition definition ? type(definition, translation) : null;
            if (type != null && !altered.contains(type)) {
                types.add(TypeCatalog.declared(type));
            }
        }
        return types.isEmpty() ? Routines.NONE : new DeclaredRoutines(List.of(), types, List.of());
    }

    private static @Nullable Type type(Statement.TypeDefinition definition, Translation translation) {
        String name = definition.name().words();
        if (definition instanceof Statement.CreateEnum enumeration) {
            return Type.enumeration(name, enumeration.labels());
        }
        try {
            if (definition instanceof Statement.CreateRecord composite) {
                return Type.record(
                        name,
                        Lists.zip(
                                composite.fields(),
                                composite.types(),
                                (field, type) -> new Type.Field(
                                        field.isQuoted() ? field.text() : field.folded(),
                                        SqlTypes.of(type, translation))));
            }
            return definition instanceof Statement.CreateDomain domain
                    ? Type.domain(name, SqlTypes.of(domain.base(), translation))
                    : null;
        } catch (SyntaxException unsupportedPart) {
            return null; // Its values can still be carried by name.
        }
    }
}
