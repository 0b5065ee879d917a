package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.semantics.Semantics;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The schemas in which a name that gives none is looked for. A new object goes into the first. */
record SearchPath(List<Name> schemas, Name standard) {
    static SearchPath standard(Semantics semantics) {
        return new SearchPath(List.of(semantics.defaultSchema()), semantics.defaultSchema());
    }

    /** The role that will run the queries is unknown, so it is taken to have no schema of its own. */
    SearchPath of(List<Name> written) {
        List<Name> usable = written.stream()
                .filter(schema -> !schema.text().matches("|\\$user|pg_catalog|pg_temp"))
                .toList();
        return new SearchPath(usable.isEmpty() ? List.of(standard) : usable, standard);
    }

    boolean isStandard() {
        return schemas.size() == 1 && schemas.get(0).equals(standard);
    }

    /** The name of a new object. In the default schema it stays as it was written. */
    RelationName placed(RelationName name) {
        return name.schema() != null || schemas.get(0).equals(standard)
                ? name
                : new RelationName(schemas.get(0), name.name());
    }

    String schemaOf(RelationName name) {
        return Objects.requireNonNullElse(name.schema(), schemas.get(0)).text();
    }

    /** Those of some namesakes that are in the first schema to have any. */
    <T> List<T> first(RelationName name, List<T> namesakes, Function<T, String> schemaOf) {
        for (Name schema : name.schema() == null ? schemas : List.of(name.schema())) {
            List<T> found = namesakes.stream()
                    .filter(each -> schemaOf.apply(each).equals(schema.text()))
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return name.schema() == null ? namesakes : List.of();
    }
}
