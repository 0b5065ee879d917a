package com.darkcollective.relix.sql.translate.scalar;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a table of names in which each key is followed by its value. */
final class WordPairs {
    private WordPairs() {}

    static Map<String, String> of(String text) {
        String[] words = text.split("\\s+", -1);
        return IntStream.range(0, words.length / 2)
                .boxed()
                .collect(Collectors.toMap(i -> words[2 * i], i -> words[2 * i + 1]));
    }
}
