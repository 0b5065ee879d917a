package com.darkcollective.relix.sql.catalog;

import com.darkcollective.relix.analysis.catalog.FactTable;
import com.darkcollective.relix.analysis.routine.Routines;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The routines and types of PostgreSQL's common extensions. The facts of each are read when a name is first looked up. */
public final class Extensions {
    /** The schema in which generate-facts installs them, which stands for the user's. */
    private static final String HOME = "extension_home";

    private static final Set<String> KNOWN = Set.of("""
            btree_gist citext cube earthdistance fuzzystrmatch hstore intarray isn ltree pg_trgm pgcrypto seg tablefunc
            unaccent uuid-ossp vector""".split("\\s+"));

    private Extensions() {}

    /** The extension that has a type of this name, or null. */
    public static @Nullable String ofType(String name) {
        return switch (name) {
            case "citext", "cube", "hstore", "ltree", "seg", "vector" -> name;
            case "lquery", "ltxtquery" -> "ltree";
            case "halfvec", "sparsevec" -> "vector";
            default -> null;
        };
    }

    /**
     * What an extension declares, which is nothing if relix does not know it.
     *
     * @param qualifier what stands before the name of each of its types
     */
    public static Routines in(String extension, String schema, String qualifier) {
        return !KNOWN.contains(extension) || (schema + qualifier).matches("(?s).*[\t\n,:].*")
                ? Routines.NONE
                : new FactTable(() -> Facts.resource("extension-facts/" + extension + ".facts")
                        .replace(HOME + ".", qualifier)
                        .replace("\t" + HOME + "\t", "\t" + schema + "\t"));
    }
}
