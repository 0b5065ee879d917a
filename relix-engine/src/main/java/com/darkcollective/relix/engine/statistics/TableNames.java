package com.darkcollective.relix.engine.statistics;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's name as a key of the file: dots part its schema from it, unless they are in double quotes, as in SQL. */
final class TableNames {
    private static final Pattern PART = Pattern.compile("\\G(?:\"((?:[^\"]|\"\")++)\"|([^.]+))(?:\\.(?!\\z)|\\z)");

    private TableNames() {}

    static RelationName parse(String key) {
        List<Name> parts = new ArrayList<>();
        int end = 0;
        for (Matcher part = PART.matcher(key); part.find(); end = part.end()) {
            parts.add(
                    part.group(1) == null
                            ? Name.of(part.group(2).strip())
                            : Name.quoted(part.group(1).replace("\"\"", "\"")));
        }
        return switch (end < key.length() ? 0 : parts.size()) {
            case 1 -> new RelationName(null, parts.get(0));
            case 2 -> new RelationName(parts.get(0), parts.get(1));
            case 3 -> RelationName.inCatalog(parts.get(0), parts.get(1), parts.get(2));
            default -> RelationName.of(key);
        };
    }

    static String format(RelationName name) {
        return Stream.of(name.catalog(), name.schema(), name.name())
                .filter(Objects::nonNull)
                .map(Name::text)
                .map(text -> text.matches("(?s).*[.\"].*") || !text.equals(text.strip())
                        ? '"' + text.replace("\"", "\"\"") + '"'
                        : text)
                .collect(Collectors.joining("."));
    }
}
