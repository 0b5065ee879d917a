package com.darkcollective.relix.release.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of the exported types on which programs may rely: the types and members that the manual names, and the
 * types that their signatures need.
 */
final class Promise {
    private static final Pattern CODE = Pattern.compile("(?s)```java\\n.*?```|`[^`\\n]+`");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");

    /** The manual offers all that these have, without listing it. */
    private static final Pattern WHOLE = Pattern.compile(".*\\.(ast\\.build\\.\\w+|CsvOptions.*|FunctionTraits)");

    private final Set<String> named;

    Promise(String manual) {
        named = CODE.matcher(manual)
                .results()
                .flatMap(code -> words(code.group()))
                .collect(Collectors.toSet());
    }

    static Promise ofTheManual() throws IOException {
        StringBuilder manual = new StringBuilder(Files.readString(Published.ROOT.resolve("README.md")));
        try (Stream<Path> pages = Files.list(Published.ROOT.resolve("docs"))) {
            for (Path page : pages.filter(Promise::isForUsers).toList()) {
                manual.append(Files.readString(page));
            }
        }
        return new Promise(manual.toString());
    }

    private static boolean isForUsers(Path page) {
        return page.toString().endsWith(".md") && !page.endsWith("architecture.md");
    }

    /** What is promised of the facts of all the libraries' types. */
    Listing within(Listing declared) {
        Set<String> needed = new HashSet<>(named);
        Listing promised = new Listing();
        for (int known = -1; known < needed.size(); ) {
            known = needed.size();
            promised = declared.where((type, fact) -> needed.contains(simpleName(type)) && isPromised(type, fact));
            promised.facts().flatMap(Promise::words).forEach(needed::add);
        }
        return promised;
    }

    private boolean isPromised(String type, String fact) {
        if (fact.startsWith("-") || WHOLE.matcher(type).matches() || fact.matches("(static )?[A-Z_0-9]+(: .*)?")) {
            return true;
        }
        String member = fact.replaceFirst("^((protected|static|final) )*", "").split("[(<:]", -1)[0];
        return named.contains(member.equals("new") ? simpleName(type) : member);
    }

    private static String simpleName(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    private static Stream<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group);
    }
}
