package com.darkcollective.relix.conformance.tpc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.answer.OriginalQuery;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OriginalQueryTest {
    private final OriginalQuery query = new OriginalQuery(
            "SELECT v FROM (VALUES (1, 'a'), (1, 'b'), (2, 'c'), (3, 'd'), (3, 'e'), (3, 'f'), (4, 'g')) t(k, v) ORDER BY k LIMIT 5;",
            Engines.of(SqlDialect.DUCKDB)::query);

    @ParameterizedTest
    @ValueSource(strings = {"abcde", "bacde", "abcfd", "bacef"})
    void acceptsAnyChoiceAmongTies(String answer) {
        query.check(rows(answer), answer);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "abcd", "abcdef", "acbde", "aacde", "abcdd", "abcdg", "abdef", "abcdx"})
    void refusesAnyOtherDifference(String answer) {
        assertThatThrownBy(() -> query.check(rows(answer), answer)).isInstanceOf(AssertionError.class);
    }

    private static List<List<Object>> rows(String letters) {
        return letters.chars()
                .mapToObj(letter -> List.<Object>of(Character.toString(letter)))
                .toList();
    }
}
