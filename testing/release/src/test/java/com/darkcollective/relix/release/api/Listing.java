package com.darkcollective.relix.release.api;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Facts on which a program may rely, under the name of what each is about. A change is compatible if it keeps them all. */
final class Listing {
    private static final String INDENT = "  ";

    private final SortedMap<String, SortedSet<String>> facts = new TreeMap<>();

    static Listing parse(List<String> lines) {
        Listing listing = new Listing();
        String subject = null;
        for (String line : lines) {
            if (line.startsWith(INDENT)) {
                listing.add(subject, List.of(line.strip()));
            } else if (!line.isBlank()) {
                subject = line;
            }
        }
        return listing;
    }

    void add(String subject, Collection<String> more) {
        facts.computeIfAbsent(subject, key -> new TreeSet<>()).addAll(more);
    }

    /** The facts here that the other listing lacks. */
    List<String> notIn(Listing other) {
        List<String> missing = new ArrayList<>();
        facts.forEach((subject, own) -> {
            Set<String> theirs = other.facts.getOrDefault(subject, new TreeSet<>());
            own.stream().filter(fact -> !theirs.contains(fact)).forEach(fact -> missing.add(subject + ": " + fact));
        });
        return missing;
    }

    Listing where(BiPredicate<String, String> keeps) {
        Listing kept = new Listing();
        facts.forEach((subject, own) -> own.stream()
                .filter(fact -> keeps.test(subject, fact))
                .forEach(fact -> kept.add(subject, List.of(fact))));
        return kept;
    }

    Stream<String> facts() {
        return facts.values().stream().flatMap(Set::stream);
    }

    Listing plus(Listing other) {
        Listing both = new Listing();
        facts.forEach(both::add);
        other.facts.forEach(both::add);
        return both;
    }

    @Override
    public String toString() {
        List<String> sections = new ArrayList<>();
        facts.forEach((subject, own) -> sections.add(subject + "\n" + INDENT + String.join("\n" + INDENT, own) + "\n"));
        return String.join("\n", sections);
    }
}
