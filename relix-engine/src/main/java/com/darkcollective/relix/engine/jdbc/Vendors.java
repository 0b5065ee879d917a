package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.connector.JdbcDialect;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.dialect.BuiltInProfile;
import com.darkcollective.relix.sql.dialect.CheckedProfile;
import com.darkcollective.relix.sql.dialect.DuckDbProfile;
import com.darkcollective.relix.sql.dialect.MySqlProfile;
import com.darkcollective.relix.sql.dialect.PostgreSqlProfile;
import com.darkcollective.relix.sql.dialect.SqliteProfile;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the vendor of a profile or of a URL. Each is made only when it is needed, since its driver may be absent. */
final class Vendors {
    private record Known(String prefix, DialectProfile profile, Supplier<Vendor> vendor) implements JdbcDialect {
        @Override
        public List<String> urlPrefixes() {
            return List.of(prefix);
        }
    }

    private static final List<Known> KNOWN = List.of(
            new Known("jdbc:postgresql:", PostgreSqlProfile.PROFILE, () -> new PostgreSqlVendor()),
            new Known("jdbc:mysql:", MySqlProfile.PROFILE, () -> new MySqlVendor()),
            new Known("jdbc:mariadb:", MySqlProfile.PROFILE, () -> new MySqlVendor()),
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
        Map<String, JdbcDialect> dialects = new LinkedHashMap<>();
        try {
            Stream.concat(
                            KNOWN.stream(),
                            ServiceLoader.load(JdbcDialect.class).stream().map(ServiceLoader.Provider::get))
                    .forEach(dialect -> dialect.urlPrefixes().forEach(prefix -> {
                        if (dialects.put(prefix, dialect) != null && url.startsWith(prefix)) {
                            throw new SourceException("source " + source + ": several dialects have the prefix "
                                    + prefix + ", among them "
                                    + dialect.getClass().getName());
                        }
                    }));
        } catch (ServiceConfigurationError | LinkageError broken) {
            throw new SourceException("source " + source + ": a dialect cannot be loaded: " + broken);
        }
        List<String> prefixes = List.copyOf(dialects.keySet());
        int last = prefixes.size() - 1;
        JdbcDialect dialect = prefixes.stream()
                .filter(url::startsWith)
                .max(Comparator.comparingInt(String::length))
                .map(dialects::get)
                .orElseThrow(() -> new SourceException("source " + source + ": a URL must start with "
                        + String.join(", ", prefixes.subList(0, last)) + " or " + prefixes.get(last)));
        return dialect instanceof Known known ? known.vendor().get() : of(dialect.profile());
    }
}
