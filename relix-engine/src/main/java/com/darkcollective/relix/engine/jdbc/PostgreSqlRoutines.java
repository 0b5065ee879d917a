package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.analysis.catalog.FactTable;
import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.dialect.PostgreSqlAdditions;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What extensions and users have added to one database. Their names are cheap to list, and the facts wait until one is used. */
final class PostgreSqlRoutines implements Routines {
    /** What came with the server has an OID below 16384. The empty name stands for any implicit cast. */
    private static final String NAMES = """
            SELECT proname FROM pg_proc WHERE oid >= 16384
            UNION SELECT oprname FROM pg_operator WHERE oid >= 16384
            UNION SELECT typname FROM pg_type t WHERE oid >= 16384 AND typarray <> 0
              AND NOT EXISTS (SELECT FROM pg_class c WHERE c.oid = t.typrelid AND relkind <> 'c')
            UNION SELECT '' FROM pg_cast WHERE oid >= 16384 AND castcontext = 'i'""";

    private final Database database;
    private final FactTable facts;
    private volatile @Nullable Set<String> names;

    PostgreSqlRoutines(Database database) {
        this.database = database;
        this.facts = new FactTable(() -> String.join("\n", column(PostgreSqlAdditions.query())));
    }

    @Override
    public List<Routine> routines(String name) {
        return has(name) ? facts.routines(name) : List.of();
    }

    @Override
    public List<NativeType> types(String name) {
        return has(name) ? facts.types(name) : List.of();
    }

    @Override
    public boolean castsImplicitly(Type from, Type to) {
        return has("") && facts.castsImplicitly(from, to);
    }

    private boolean has(String name) {
        if (names == null) {
            names = Set.copyOf(column(NAMES));
        }
        return names.contains(name);
    }

    /** Compiling such a query would take far longer than running it. */
    private List<String> column(String sql) {
        return database.withLink(link -> {
            link.execute("SET LOCAL jit = off");
            return Lists.map(link.lookUp(sql), row -> row.get(0));
        });
    }
}
