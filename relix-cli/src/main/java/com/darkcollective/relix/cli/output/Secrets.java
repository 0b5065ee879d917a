package com.darkcollective.relix.cli.output;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The passwords of a command line, to be kept out of its messages. */
public final class Secrets {
    private static final String MASK = "***";

    /** A shorter password is masked only where it stands as one, since its letters are in many an innocent word. */
    private static final int SHORTEST_DISTINCT = 4;

    /** Each has three groups: what comes before a password, the password, and what comes after. */
    private static final List<String> PLACES = List.of(
            "(?is)((?:password|passwd|pwd|token)\\s*=\\s*)(.+?)()(?=[&; ]\\w+=|\\z)",
            "(?s)//[^:/?@]*(:)(?!\\d+[/?,][^@]*=)(.+)(@)");

    /** Longest first, since one may hold another. */
    private final Map<String, String> masks =
            new TreeMap<>((a, b) -> a.length() == b.length() ? a.compareTo(b) : b.length() - a.length());

    /** Finds the passwords in an argument, which need not be a well-formed URL, or be where a URL belongs. */
    public void addFrom(String argument) {
        if (argument.indexOf('=') < 0 && argument.indexOf('@') < 0) {
            return;
        }
        for (String place : PLACES) {
            for (Matcher found = Pattern.compile(place).matcher(argument); found.find(); ) {
                masks.put(found.group(1) + found.group(2) + found.group(3), found.group(1) + MASK + found.group(3));
                add(found.group(2));
            }
        }
    }

    public void add(String password) {
        if (password.length() >= SHORTEST_DISTINCT) {
            masks.put(password, MASK);
        }
    }

    public String masked(String message) {
        String masked = message;
        for (Map.Entry<String, String> mask : masks.entrySet()) {
            masked = masked.replace(mask.getKey(), mask.getValue());
        }
        return masked;
    }
}
