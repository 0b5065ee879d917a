package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.RewriteOptions;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL and its properties, parted into relix's options and the real driver's. A mistake in one of relix's is an error,
 * since a filter that was ignored would show every row. No message shows a value.
 */
record UrlOptions(String url, Properties properties, RewriteOptions rewriting) {
    static final String ROW_FILTER = "relix.rowFilter";
    static final String FILTER_VALUE = "relix.filterValue.";

    private static final Pattern OURS = Pattern.compile("(?is)[\\s\\uFEFF]*(?:relix[._-]|row_?filter).*");
    private static final Pattern IN_URL = Pattern.compile("(?i)([?&;])\\s*((?:relix[._-]|row_?filter)[^=&;]*)(=?)");

    static UrlOptions of(String url, Properties given) throws SQLException {
        Map<String, String> ours = new TreeMap<>();
        Properties theirs = new Properties();
        given.stringPropertyNames().forEach(name -> theirs.put(name, given.getProperty(name)));
        theirs.putAll(given);
        for (Object key : List.copyOf(theirs.keySet())) {
            if (OURS.matcher(key.toString()).matches()) {
                put(ours, key.toString(), String.valueOf(theirs.remove(key)));
            }
        }
        String rest = takeFrom(url, ours);
        return new UrlOptions(rest, theirs, rewriting(ours));
    }

    /** Options follow {@code ?} and {@code &}, or {@code ;} as DuckDB has them. */
    private static String takeFrom(String url, Map<String, String> options) throws SQLException {
        String rest = url;
        for (Matcher option = IN_URL.matcher(rest); option.find(); option = IN_URL.matcher(rest)) {
            String name = option.group(2);
            if (option.group(3).isEmpty()) {
                throw mistake("an option of relix in the URL has no '='");
            }
            int end = rest.indexOf(option.group(1).equals(";") ? ';' : '&', option.end());
            put(options, name, decoded(name, rest.substring(option.end(), end < 0 ? rest.length() : end)));
            rest = end < 0
                    ? rest.substring(0, option.start())
                    : rest.substring(0, option.end(1)) + rest.substring(end + 1);
        }
        return rest;
    }

    private static String decoded(String name, String value) throws SQLException {
        try {
            return URLDecoder.decode(value, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw mistake(name + " has a % that starts no escape; in a URL, write it as %25");
        }
    }

    private static void put(Map<String, String> options, String name, String value) throws SQLException {
        String earlier = options.put(name, value);
        if (earlier != null && !earlier.equals(value)) {
            throw mistake(name + " is given twice, with different values");
        }
    }

    private static RewriteOptions rewriting(Map<String, String> options) throws SQLException {
        List<String> filters = new ArrayList<>();
        Map<String, String> values = new HashMap<>();
        for (Map.Entry<String, String> option : options.entrySet()) {
            String name = option.getKey();
            if (name.equals(ROW_FILTER) || name.startsWith(ROW_FILTER + ".")) {
                if (option.getValue().isBlank()) {
                    throw mistake(name + " is empty; write it as: table WHERE condition");
                }
                filters.add(option.getValue());
            } else if (name.startsWith(FILTER_VALUE)) {
                values.put(name.substring(FILTER_VALUE.length()), option.getValue());
            } else {
                throw mistake("unknown option '" + name + "'; relix has " + ROW_FILTER + ", " + ROW_FILTER
                        + ".LABEL and " + FILTER_VALUE + "NAME");
            }
        }
        if (filters.isEmpty() && !values.isEmpty()) {
            throw mistake("a " + FILTER_VALUE + "NAME is given, but no " + ROW_FILTER);
        }
        return new RewriteOptions(filters, values);
    }

    private static SQLException mistake(String message) {
        return new SQLNonTransientConnectionException(message, "08001");
    }

    boolean isFor(String subprotocol) {
        return url.startsWith("jdbc:" + subprotocol + ":");
    }

    /** Whether the URL or the properties give one of the real driver's options this value. */
    boolean driverHas(String name, String value) {
        return value.equalsIgnoreCase(properties.getProperty(name))
                || Pattern.compile("(?i)[?&]" + name + "=" + value + "(&|$)")
                        .matcher(url)
                        .find();
    }

    @Override
    public String toString() {
        return rewriting.toString();
    }
}
