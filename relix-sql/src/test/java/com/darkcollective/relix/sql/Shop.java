package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.testkit.cases.RowText;
import java.util.stream.Collectors;

/** A small schema with rows, and ways to read queries over it. */
final class Shop {
    static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            table t (a: INTEGER PRIMARY KEY, b: INTEGER, s: STRING) := [
            | a | b  | s   |
            | 1 | 7  | x_y |
            | 2 | 7  | xay |
            | 3 | 0  |     |
            | 4 |    | Z   |
            ];
            table u (a: INTEGER, d: DATE, f: DOUBLE) := [
            | a | d          | f   |
            | 1 | 2026-01-31 | 0.5 |
            | 9 |            | 0   |
            ];
            Big := { σ b > 5 (t) };
            """));

    private Shop() {}

    static Script read(InputDialect dialect, String sql) {
        return Sql.reader(dialect).read(new SourceText("q.sql", sql), SYMBOLS);
    }

    static RelNode plan(String sql) {
        return read(InputDialect.POSTGRESQL, sql).queries().get(0);
    }

    /** The rows of a query, with a space between two. */
    static String rows(InputDialect dialect, String sql) {
        Script script = read(dialect, sql);
        Answer answer = ReferenceEvaluator.over(SYMBOLS.with(script.declarations()))
                .evaluate(script.queries().get(0));
        return answer.rows().stream().map(RowText::of).sorted().collect(Collectors.joining(" "));
    }

    /** In the text, {@code ▸} marks where the error must point. */
    static void assertFault(String marked, String problem) {
        assertThat(fault(marked.replace("▸", ""))).startsWith("1:" + (marked.indexOf('▸') + 1) + " " + problem);
    }

    /** The line, the column and the problem of the error that a text raises. */
    static String fault(String sql) {
        try {
            return "no error in " + read(InputDialect.POSTGRESQL, sql).queries();
        } catch (RelixException e) {
            return e.location().line() + ":" + e.location().column() + " " + e.problem();
        }
    }
}
