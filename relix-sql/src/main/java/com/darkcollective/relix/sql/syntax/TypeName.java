package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;

/**
 * A type: its words in lower case, such as {@code character varying}, and what stands in its parentheses.
 *
 * @param options what stands there, if it is not all numbers, as in {@code geometry(Point, 4326)}
 */
public record TypeName(String words, List<Integer> modifiers, List<String> options, int at) {
    public TypeName(String words, List<Integer> modifiers, int at) {
        this(words, modifiers, List.of(), at);
    }

    public boolean isArray() {
        return words.endsWith("[]");
    }

    /** The type of an array's elements, which has its size. */
    public TypeName element() {
        return new TypeName(words.substring(0, words.length() - "[]".length()), modifiers, options, at);
    }

    /** The type as SQL spells it. */
    public String spelling() {
        List<String> sizes = options.isEmpty() ? Lists.map(modifiers, String::valueOf) : options;
        if (isArray() || sizes.isEmpty()) {
            return isArray() ? element().spelling() + "[]" : words;
        }
        int end = words.endsWith(" time zone") ? words.indexOf(" with") : words.length();
        return words.substring(0, end) + "(" + String.join(",", sizes) + ")" + words.substring(end);
    }
}
