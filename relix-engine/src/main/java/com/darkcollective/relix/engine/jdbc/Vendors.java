package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.dialect.BuiltInProfile;
import com.darkcollective.relix.sql.dialect.CheckedProfile;
import com.darkcollective.relix.sql.dialect.DuckDbProfile;
import com.darkcollective.relix.sql.dialect.PostgreSqlProfile;
import com.darkcollective.relix.sql.dialect.SqliteProfile;
import java.util.List;
import java.util.function.Supplier;

/** Finds the vendor of a profile or of a URL. Each is made only when it is needed, since its driver may be absent. */
final class Vendors {
    private record Known(String prefix, DialectProfile profile, Supplier<Vendor> vendor) {}

    private static final List<Known> KNOWN = List.of(
            new Known("jdbc:postgresql:", PostgreSqlProfile.PROFILE, () -> new PostgreSqlVendor()),
            new Known("jdbc:duckdb:", DuckDbProfile.PROFILE, () -> new DuckDbVendor()),
            new Known("jdbc:sqlite:", SqliteProfile.PROFILE, () -> new SqliteVendor()));

    private Vendors() {}

    static Vendor of(DialectProfile profile) {
        for (Known known : KNOWN) {
            if (known.profile().equals(profile)) {
                return known.vendor().get();
            }
        }
        if (profile instanceof BuiltInProfile) {
            throw new IllegalArgumentException("a source cannot be " + profile.name());
        }
        return new StandardVendor(CheckedProfile.of(profile));
    }

    static Vendor at(String url, String source) {
        for (Known known : KNOWN) {
            if (url.startsWith(known.prefix())) {
                return known.vendor().get();
            }
        }
        List<String> prefixes = Lists.map(KNOWN, Known::prefix);
        int last = prefixes.size() - 1;
        throw new SourceException("source " + source + ": a URL must start with "
                + String.join(", ", prefixes.subList(0, last)) + " or " + prefixes.get(last));
    }
}
