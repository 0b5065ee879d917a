package com.darkcollective.relix.jdbc.federation.config;

import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.settings.ValueSyntax;
import com.darkcollective.relix.sql.InputDialect;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a URL and its properties ask for, checked. No source has been opened. */
public final class Configuration {
    private static final String PREFIX = "jdbc:relix:federation";

    /** What each plain key is for. The others are {@code source.NAME}, {@code password.NAME} and {@code csv.OPTION}. */
    public static final Map<String, String> OPTIONS = Collections.unmodifiableMap(new TreeMap<>(Map.of(
            "from", "The dialect of the queries: postgresql or duckdb",
            "time-zone", "The zone in which zoneless literals are read and fields are taken",
            "timeout", "The seconds that a source may take to connect, or to answer one statement",
            "max-rows", "The most rows that a query may fetch from its sources",
            "max-time", "The most seconds that a query may run",
            "max-memory", "The most memory for a query's embedded DuckDB, such as 500MB",
            "max-spill", "The most that it may spill to disk, such as 2GB")));

    private final SourceSettings sources = new SourceSettings();
    private InputDialect dialect = InputDialect.POSTGRESQL;
    private ZoneId zone = ZoneOffset.UTC;
    private Limits limits = Limits.none();

    private Configuration() {}

    /** A property takes the place of the file's settings of its key. */
    public static Configuration of(String url, Properties info) throws SQLException {
        Path file = fileOf(url);
        List<Setting> settings = file == null ? new ArrayList<>() : SettingsFile.read(file);
        List<Setting> given = properties(info);
        settings.removeIf(setting -> given.stream().map(Setting::foldedKey).anyMatch(setting.foldedKey()::equals));
        settings.addAll(given);
        Configuration configuration = new Configuration();
        Map<String, Setting> seen = new HashMap<>();
        for (Setting setting : settings) {
            configuration.take(
                    setting.kind().equals("password")
                            ? setting
                            : new Setting(setting.key(), setting.value().strip(), setting.place(), setting.folder()));
            Setting earlier = seen.put(setting.foldedKey(), setting);
            if (earlier != null && !setting.foldedKey().matches("csv\\.(.*\\.)?(text|null)")) {
                throw setting.fault(setting.key() + " is already set, at " + earlier.place());
            }
        }
        if (configuration.sources.isEmpty()) {
            throw fault((file == null ? PREFIX + ": no property" : file + ": no line")
                    + " names a source; give source.NAME=WHERE");
        }
        configuration.sources.check();
        return configuration;
    }

    private static @Nullable Path fileOf(String url) throws SQLException {
        if (url.equals(PREFIX)) {
            return null;
        }
        String name = url.substring(PREFIX.length() + 1);
        if (url.charAt(PREFIX.length()) != ':' || name.isBlank()) {
            throw fault(
                    "at character " + (PREFIX.length() + 1) + " of the URL: expected its end, or a colon and a file");
        }
        try {
            Path file = Path.of(name);
            if (Files.exists(file)) {
                return file;
            }
            if (!name.matches("(?s).*[=@].*")) { // Otherwise it may hold a password.
                throw fault(file.toAbsolutePath() + ": there is no such file");
            }
        } catch (InvalidPathException e) {
            throw fault("at character " + (PREFIX.length() + 2) + " of the URL: " + e.getReason());
        }
        throw fault("at character " + (PREFIX.length() + 2)
                + " of the URL: there is no such file; settings go in the file or the properties, not in the URL");
    }

    /** Clients add properties of their own, such as {@code user}, so those that look like none of ours are passed over. */
    private static List<Setting> properties(Properties info) {
        List<Setting> settings = new ArrayList<>();
        for (String key : new TreeSet<>(info.stringPropertyNames())) {
            if (key.matches("(?i)(source|csv|password|relix)\\..*|max-.*|.*(row.?filter|filter.?value).*")
                    || OPTIONS.containsKey(key.toLowerCase(Locale.ROOT))) {
                settings.add(new Setting(
                        key,
                        info.getProperty(key),
                        "property " + key,
                        Path.of("").toAbsolutePath()));
            }
        }
        return settings;
    }

    private void take(Setting setting) throws SQLException {
        switch (OPTIONS.containsKey(setting.kind()) ? setting.foldedKey() : setting.kind()) {
            case "source", "password", "csv", "timeout" -> sources.add(setting);
            case "from" ->
                dialect = InputDialect.valueOf(setting.matching("POSTGRESQL|DUCKDB", "postgresql or duckdb")
                        .group());
            case "time-zone" -> zone = setting.read(ValueSyntax.ZONE);
            case "max-rows" -> limits = limits.withFetchedRows(setting.read(ValueSyntax.ROWS));
            case "max-time" -> limits = limits.withTime(setting.read(ValueSyntax.SECONDS));
            case "max-memory" -> limits = limits.withMemoryBytes(setting.read(ValueSyntax.BYTES));
            case "max-spill" -> limits = limits.withSpillBytes(setting.read(ValueSyntax.BYTES));
            default ->
                throw setting.fault("unknown key; a federation takes source.NAME, password.NAME, csv.OPTION, "
                        + String.join(", ", OPTIONS.keySet()));
        }
    }

    static SQLException fault(String message) {
        return new SQLNonTransientConnectionException(message, "08001");
    }

    /** Equal for two configurations that can share a federation. It holds passwords. */
    public Object identity() {
        return List.of(zone, sources.identity());
    }

    public Federation open() throws SQLException {
        return Federation.of(sources.sources(), zone);
    }

    public InputDialect dialect() {
        return dialect;
    }

    public ZoneId zone() {
        return zone;
    }

    public Limits limits() {
        return limits;
    }
}
