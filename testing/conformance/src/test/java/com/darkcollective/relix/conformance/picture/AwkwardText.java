package com.darkcollective.relix.conformance.picture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A query whose names and literals would mean something in HTML, JSON or DOT. */
final class AwkwardText {
    static final String FILE = "<i>&amp;\"\\N.sql";
    static final String TABLE = "</script><img src=x>";
    static final String LITERAL = "<!--<script>\"&lt;{{data}}";

    private AwkwardText() {}

    static String write(Path folder) throws IOException {
        String sql = """
                CREATE TABLE "%1$s" (s text); -- </noscript><img src=x> \u202E\u001B
                SELECT s FROM "%1$s" WHERE '%2$s' = s OR s = '\\N\u0007';
                """.formatted(TABLE, LITERAL);
        return Files.writeString(folder.resolve(FILE), sql).toString();
    }
}
