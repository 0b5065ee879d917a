package com.darkcollective.relix.jdbc.federation.config;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.settings.SourceSyntax;
import com.darkcollective.relix.engine.settings.ValueSyntax;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that name sources, and say how to read them. They mean what the command's options do. */
final class SourceSettings {
    /** Each source's setting, with its path made absolute. */
    private final List<Setting> places = new ArrayList<>();

    private final List<Setting> passwords = new ArrayList<>();
    private final List<Setting> csv = new ArrayList<>();
    private Optional<Duration> timeout = Optional.empty();

    void add(Setting setting) throws SQLException {
        switch (setting.kind()) {
            case "timeout" -> timeout = Optional.of(setting.read(ValueSyntax.SECONDS));
            case "csv" -> csv.add(setting);
            case "password" -> passwords.add(named(setting));
            default -> places.add(new Setting(setting.key(), where(named(setting)), setting.place(), setting.folder()));
        }
    }

    private static Setting named(Setting setting) throws SQLException {
        if (!setting.subject().matches(SourceSyntax.NAME)) {
            throw setting.fault("expected " + setting.kind() + ".NAME, with a NAME of letters, digits, _ and -");
        }
        return setting;
    }

    private static String where(Setting source) throws SQLException {
        String where = source.value();
        if (where.isEmpty()) {
            throw source.fault("expected a URL, a file or a folder after " + source.key() + "=");
        }
        if (isUrl(source)) {
            return where;
        }
        Path path;
        try {
            path = source.folder().resolve(where);
        } catch (InvalidPathException e) {
            throw source.fault(e.getReason());
        }
        if (!Files.exists(path)) {
            throw source.fault(
                    where.matches("(?s).*[=@].*") // A mistyped URL may hold a password.
                            ? "this is neither a URL, nor a file or folder that exists"
                            : "there is no file or folder '" + path + "'");
        }
        return Objects.requireNonNullElse(SourceSyntax.urlOf(path), path.toString());
    }

    private static boolean isUrl(Setting source) {
        return SourceSyntax.isUrl(source.value());
    }

    boolean isEmpty() {
        return places.isEmpty();
    }

    /** Fails if a setting is for no source. */
    void check() throws SQLException {
        for (Setting password : passwords) {
            if (places.stream()
                    .noneMatch(place -> isUrl(place) && place.subject().equalsIgnoreCase(password.subject()))) {
                throw password.fault("no source with a URL is named " + password.subject());
            }
        }
        for (Setting option : csv) {
            if (places.stream().noneMatch(place -> holdsFor(option, place))) {
                throw option.fault(
                        "there is no source of files" + (ownerOf(option).isEmpty() ? "" : " named " + ownerOf(option)));
            }
        }
    }

    private static String ownerOf(Setting option) {
        return option.subject().substring(0, Math.max(0, option.subject().lastIndexOf('.')));
    }

    private static boolean holdsFor(Setting option, Setting place) {
        return !isUrl(place) && (ownerOf(option).isEmpty() || ownerOf(option).equalsIgnoreCase(place.subject()));
    }

    Object identity() {
        return List.of(
                timeout,
                Stream.of(places, passwords, csv)
                        .flatMap(List::stream)
                        .map(each -> List.of(each.key(), each.value()))
                        .toList());
    }

    List<Source> sources() throws SQLException {
        List<Source> sources = new ArrayList<>();
        for (Setting place : places) {
            try {
                Source source = isUrl(place)
                        ? Source.at(place.subject(), place.value(), passwordOf(place.subject()))
                        : Source.files(place.subject(), Path.of(place.value()), csvOptionsOf(place));
                sources.add(timeout.map(source::withTimeout).orElse(source));
            } catch (RelixException e) {
                throw place.fault(e.problem());
            }
        }
        return sources;
    }

    private @Nullable String passwordOf(String source) {
        return passwords.stream()
                .filter(password -> password.subject().equalsIgnoreCase(source))
                .map(Setting::value)
                .findAny()
                .orElse(System.getenv(SourceSyntax.passwordVariable(source)));
    }

    /** A source's own settings come last, and so win. */
    private CsvOptions csvOptionsOf(Setting place) throws SQLException {
        CsvOptions options = CsvOptions.detect();
        for (Setting option : csv.stream()
                .filter(each -> holdsFor(each, place))
                .sorted(Comparator.comparing(each -> ownerOf(each).length()))
                .toList()) {
            try {
                options = options.with(option.key().substring(option.key().lastIndexOf('.') + 1), option.value());
            } catch (IllegalArgumentException e) {
                throw option.fault(String.valueOf(e.getMessage()));
            }
        }
        return options;
    }
}
