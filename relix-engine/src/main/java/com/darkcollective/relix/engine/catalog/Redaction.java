package com.darkcollective.relix.engine.catalog;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The secrets of a source's location, to be kept out of its messages. */
public final class Redaction {
    public static final Redaction NONE = new Redaction(List.of());

    private static final Pattern USER_INFO = Pattern.compile("//(?:[^:/@]*:)?([^/]*)@");
    private static final Pattern USER_AND_SLASH = Pattern.compile(":\\w+/([^/]*)@");
    private static final Pattern PARAMETER = Pattern.compile(
            "(?i)[?&;#:][^=&;:/?]*(?:pass|pwd|token|secret|key|sig|auth|credential)[^=&;:/?]*=([^&;#]*)");

    /** Longest first, since one may hold another. */
    private final List<String> secrets;

    public Redaction(List<String> secrets) {
        this.secrets = secrets.stream()
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** User information with no colon is a token, as many services take it. */
    public static Redaction of(String location, @Nullable String password) {
        List<String> found = new ArrayList<>();
        for (Pattern place : List.of(USER_INFO, USER_AND_SLASH, PARAMETER)) {
            for (Matcher secret = place.matcher(location); secret.find(); ) {
                String raw = secret.group(1);
                found.add(raw);
                found.add(decoded(raw));
                found.add(decoded(raw.replace("+", "%2B")));
            }
        }
        if (password != null) {
            found.add(password);
            found.add(URLEncoder.encode(password, StandardCharsets.UTF_8));
        }
        return new Redaction(found);
    }

    /** Part of a URL, with its escapes read unless they are malformed. */
    public static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text.replace("%2B", "+");
        }
    }

    public String apply(String message) {
        String masked = message;
        for (String secret : secrets) {
            masked = masked.replace(secret, "***");
        }
        return masked;
    }
}
