package com.darkcollective.relix.optimizer.internal.precondition;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What one bound says of another, against the values that each lets through. */
class BoundTest {
    private static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("table N (n: NUMBER);"));
    private static final List<String> OPERATORS = List.of("=", "≠", "<", "≤", ">", "≥");

    @Test
    void impliesAndContradictsExactlyWhenTheValuesSaySo() {
        for (String first : OPERATORS) {
            Bound mine = bound(first, 4);
            for (String second : OPERATORS) {
                for (int limit = 2; limit <= 6; limit += 2) {
                    Bound other = bound(second, limit);
                    assertThat(mine.implies(other))
                            .as("%s 4 implies %s %d", first, second, limit)
                            .isEqualTo(within(second, limit).containsAll(within(first, 4)));
                    assertThat(mine.contradicts(other))
                            .as("%s 4 contradicts %s %d", first, second, limit)
                            .isEqualTo(Collections.disjoint(within(second, limit), within(first, 4)));
                }
            }
        }
    }

    private static Bound bound(String operator, int limit) {
        RelNode filter = Notation.parseRelation("σ n " + operator + " " + limit + " (N)");
        return Bound.of(Binder.bind(filter, SYMBOLS).plan().expressions().get(0));
    }

    private static List<Integer> within(String operator, int limit) {
        return IntStream.rangeClosed(0, 8)
                .filter(value -> (value < limit ? "≠<≤" : value == limit ? "=≤≥" : "≠>≥").contains(operator))
                .boxed()
                .toList();
    }
}
