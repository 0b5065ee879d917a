package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.cli.picture.Picture.Rewrite;
import com.darkcollective.relix.cli.picture.Picture.Subject;
import com.darkcollective.relix.optimizer.DeclinedRewrite;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.WrittenSql;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A query as it is optimized for one engine, in that engine's SQL.
 *
 * @param text the statement, or null if the page cannot give one
 * @param notes the writer's warnings, or the reason why there is no text
 * @param declined the rewrites that would not pay on this engine
 */
record Statement(String dialect, @Nullable String text, List<String> notes, List<DeclinedRewrite> declined) {
    static final int LONGEST = 1_000_000;

    static Statement of(Subject subject, SqlDialect dialect) {
        String name = dialect.name().toLowerCase(Locale.ROOT);
        try {
            Rewrite rewrite = subject.rewrite().apply(dialect);
            WrittenSql sql = rewrite.sql();
            List<DeclinedRewrite> declined = rewrite.result().declined().stream()
                    .filter(DeclinedRewrite::isForCost)
                    .toList();
            return sql.text().length() <= LONGEST
                    ? new Statement(name, sql.text() + ";", sql.warnings(), declined)
                    : new Statement(
                            name, null, List.of("it is too long for this page; --to " + name + " prints it"), declined);
        } catch (RelixException e) {
            return new Statement(name, null, List.of(e.problem()), List.of());
        }
    }
}
