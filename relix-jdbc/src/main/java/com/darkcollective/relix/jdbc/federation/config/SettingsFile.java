package com.darkcollective.relix.jdbc.federation.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a properties file, an entry at a time so that each keeps its line. What {@link Properties} would silently change
 * or drop is refused. No message repeats a line, since in a malformed one there is no telling what is a password.
 */
final class SettingsFile {
    private static final int MOST_BYTES = 1 << 20;
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|t\\s*$|[\\\\:=#! ]|$)?");
    private static final Pattern KEY = Pattern.compile("[\\p{L}\\p{M}\\p{N}_.-]+");

    private SettingsFile() {}

    static List<Setting> read(Path file) throws SQLException {
        List<String> lines = text(file).lines().toList();
        List<Setting> settings = new ArrayList<>();
        StringBuilder entry = new StringBuilder();
        int start = 0;
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).replaceFirst("^[\\h\\uFEFF]+", "");
            if (entry.isEmpty()) {
                if (line.isBlank() || line.startsWith("#") || line.startsWith("!")) {
                    continue;
                }
                start = number;
            }
            entry.append(line).append('\n');
            if (!continues(line, file + ":" + number) || number == lines.size()) {
                settings.add(setting(entry.toString(), file + ":" + start, file));
                entry.setLength(0);
            }
        }
        return settings;
    }

    private static boolean continues(String line, String place) throws SQLException {
        for (Matcher escape = ESCAPE.matcher(line); escape.find(); ) {
            if (escape.group(1) == null) {
                throw Configuration.fault(place + ": a backslash must be doubled; in a path, / will also do");
            }
            if (escape.group(1).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static Setting setting(String entry, String place, Path file) throws SQLException {
        Properties one = new Properties();
        try {
            one.load(new StringReader(entry));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String key = one.stringPropertyNames().stream().findAny().orElse("");
        if (!KEY.matcher(key).matches()) {
            throw Configuration.fault(place + ": expected KEY=VALUE, such as source.shop=shop.sqlite");
        }
        return new Setting(
                key,
                one.getProperty(key),
                place,
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
    }

    private static String text(Path file) throws SQLException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MOST_BYTES + 1);
        } catch (IOException e) {
            throw Configuration.fault(file + ": cannot be read: " + e);
        }
        if (bytes.length > MOST_BYTES) {
            throw Configuration.fault(file + ": longer than the limit of 1 MiB");
        }
        boolean marked = bytes.length > 1 && (bytes[0] & bytes[1] & 0xFE) == 0xFE;
        String text = new String(bytes, marked ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        Matcher unreadable = Pattern.compile("[\\x00\\uFFFD]").matcher(text);
        if (unreadable.find()) {
            long line = text.substring(0, unreadable.end()).lines().count();
            throw Configuration.fault(file + ":" + line + ": this is not UTF-8; save the file as UTF-8");
        }
        return text;
    }
}
