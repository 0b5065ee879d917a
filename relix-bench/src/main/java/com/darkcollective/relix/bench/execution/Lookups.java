package com.darkcollective.relix.bench.execution;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Short queries such as applications send, and the indexes and views that they use. */
final class Lookups {
    private static final Pattern NAME = Pattern.compile("(?m)^-- name: ");
    private static final Pattern FOR_SQLITE = Pattern.compile("(?m)^-- (sqlite:|not for sqlite.*)$");

    private static final String NOT_FOR_SQLITE = "\n-- not for sqlite";

    private Lookups() {}

    static List<Query> on(Engine engine) {
        return in("lookups.sql", engine);
    }

    static List<Query> in(String file, Engine engine) {
        return NAME.splitAsStream(resource(file))
                .skip(1)
                .filter(entry -> engine != Engine.SQLITE || !entry.contains(NOT_FOR_SQLITE))
                .map(entry -> {
                    String[] lines = entry.split("\n", 2);
                    String[] texts = FOR_SQLITE.split(lines[1], 2);
                    String original = engine == Engine.SQLITE && texts.length == 2 ? texts[1] : engine.spell(texts[0]);
                    return new Query(lines[0], texts[0].strip(), original.strip());
                })
                .toList();
    }

    static String indexes() {
        return resource("indexes.sql");
    }

    static String views() {
        return resource("views.sql");
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Lookups.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
