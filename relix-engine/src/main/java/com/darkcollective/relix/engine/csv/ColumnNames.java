package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.engine.csv.text.Row;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names a table's columns. The names are unquoted, so a query finds them in any letter case. */
final class ColumnNames {
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}\\p{Cc}\\uFEFF\\u200B]+");

    private ColumnNames() {}

    /** The third column is {@code column3} if it has no name, and the second {@code a} is {@code a_2}. */
    static List<Name> of(@Nullable Row header, int count) {
        List<String> written = IntStream.range(0, count)
                .mapToObj(i -> header == null ? "" : tidy(header.field(i)))
                .toList();
        Set<String> reserved = written.stream().map(ColumnNames::folded).collect(Collectors.toSet());
        Set<String> taken = new HashSet<>();
        List<Name> names = new ArrayList<>();
        for (String own : written) {
            String base = own.isEmpty() ? "column" + (names.size() + 1) : own;
            String name = base;
            for (int n = 2; (!name.equals(own) && reserved.contains(folded(name))) || !taken.add(folded(name)); n++) {
                name = base + "_" + n;
            }
            names.add(Name.of(name));
        }
        return names;
    }

    static String tidy(String text) {
        return Normalizer.normalize(SPACES.matcher(text).replaceAll(" ").strip(), Normalizer.Form.NFC);
    }

    private static String folded(String text) {
        return Name.of(text).folded();
    }
}
