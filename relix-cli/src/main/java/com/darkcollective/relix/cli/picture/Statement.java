package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.cli.picture.Picture.Subject;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.WrittenSql;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A plan in one dialect of SQL.
 *
 * @param text the statement, or null if the page cannot give one
 * @param notes the writer's warnings, or the reason why there is no text
 */
record Statement(String dialect, @Nullable String text, List<String> notes) {
    private static final int LONGEST = 1_000_000;

    static Statement of(Subject subject, SqlDialect dialect) {
        String name = dialect.name().toLowerCase(Locale.ROOT);
        try {
            WrittenSql sql = subject.sql().apply(dialect);
            return sql.text().length() <= LONGEST
                    ? new Statement(name, sql.text() + ";", sql.warnings())
                    : new Statement(name, null, List.of("it is too long for this page; --to " + name + " prints it"));
        } catch (RelixException e) {
            return new Statement(name, null, List.of(e.problem()));
        }
    }
}
