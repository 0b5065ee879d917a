package com.darkcollective.relix.cli;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.settings.SourceSyntax;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that name sources, and say how to read them. */
final class SourceOptions {
    private static final Pattern SOURCE = Pattern.compile("(" + SourceSyntax.NAME + ")=(.+)", Pattern.DOTALL);
    private static final Pattern CSV_OPTION = Pattern.compile("(?:([^.=]+)\\.)?([^.=]+)=(.*)", Pattern.DOTALL);

    @Option(
            names = "--source",
            paramLabel = "NAME=WHERE",
            description =
                    "A JDBC URL or a connector's, a DuckDB or SQLite file, a CSV or Parquet file, or a folder of those two. May be repeated. A password can come from RELIX_<NAME>_PASSWORD or PGPASSWORD.")
    List<String> sources = new ArrayList<>();

    @Option(
            names = "--csv",
            paramLabel = "[SOURCE.]OPTION=VALUE",
            description =
                    "How to read CSV files: dates, decimal, delimiter, encoding, header, subheader, footer, ragged, spaces, text or null. May be repeated.")
    List<String> csvOptions = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            converter = ValueConverter.Seconds.class,
            description = "The longest that a source may take to connect, or to answer one statement.")
    @Nullable
    Duration timeout;

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec command;

    private record Place(String name, String where) {
        /** The URL of a database or a connector, unless this is a place of CSV or Parquet files. */
        @Nullable
        String url() {
            return SourceSyntax.isUrl(where) ? where : SourceSyntax.urlOf(Path.of(where));
        }
    }

    private record CsvSetting(@Nullable String source, String option, String value) {}

    /** The sources, none of which has been opened yet. */
    Sources sources(Host host) {
        return sources(host, ZoneOffset.UTC);
    }

    Sources sources(Host host, ZoneId zone) {
        try {
            List<Place> places = Lists.map(sources, this::place);
            List<CsvSetting> settings = Lists.map(csvOptions, text -> csvSetting(text, places));
            return new Sources(
                    Lists.map(places, place -> {
                        Source source = source(place, settings, host);
                        return timeout == null ? source : source.withTimeout(timeout);
                    }),
                    zone,
                    host.terminal());
        } catch (IllegalArgumentException e) {
            throw badUsage(String.valueOf(e.getMessage()));
        } catch (RelixException e) {
            throw badUsage(e.problem());
        }
    }

    /** The messages do not repeat the argument: in one that is malformed, there is no telling what is a password. */
    private Place place(String argument) {
        Matcher parts = SOURCE.matcher(argument);
        if (!parts.matches()) {
            throw badUsage("--source takes NAME=WHERE, with a NAME of letters, digits, _ and -");
        }
        return new Place(parts.group(1), parts.group(2));
    }

    private CsvSetting csvSetting(String argument, List<Place> places) {
        Matcher parts = CSV_OPTION.matcher(argument);
        if (!parts.matches()) {
            throw badUsage("--csv takes OPTION=VALUE or SOURCE.OPTION=VALUE");
        }
        String source = parts.group(1);
        if (places.stream()
                .noneMatch(place -> place.url() == null && (source == null || source.equalsIgnoreCase(place.name())))) {
            throw badUsage("--csv needs a --source of files" + (source == null ? "" : " named " + source));
        }
        return new CsvSetting(source, parts.group(2), parts.group(3));
    }

    private static Source source(Place place, List<CsvSetting> settings, Host host) {
        String url = place.url();
        if (url == null) {
            return Source.files(place.name(), Path.of(place.where()), csv(place.name(), settings));
        }
        LogManager.getLogManager().reset(); // A driver logs a URL that it cannot read, password and all.
        System.setProperty("mariadb.logging.disable", "true"); // That one logs elsewhere.
        String password = password(place.name(), url, host.environment());
        if (password != null) {
            host.terminal().secrets().add(password);
        }
        return Source.at(place.name(), url, password);
    }

    /** A source's own settings come last, and so win. */
    private static CsvOptions csv(String source, List<CsvSetting> settings) {
        CsvOptions options = CsvOptions.detect();
        for (CsvSetting setting : Lists.concat(
                settings.stream().filter(each -> each.source() == null).toList(),
                settings.stream()
                        .filter(each -> source.equalsIgnoreCase(each.source()))
                        .toList())) {
            options = options.with(setting.option(), setting.value());
        }
        return options;
    }

    private static @Nullable String password(String name, String url, Map<String, String> environment) {
        String own = environment.get(SourceSyntax.passwordVariable(name));
        return own == null && url.startsWith("jdbc:postgresql:") ? environment.get("PGPASSWORD") : own;
    }

    private ParameterException badUsage(String problem) {
        return new ParameterException(command.commandLine(), problem);
    }
}
