package com.darkcollective.relix.analysis.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.function.builtin.Builtins;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a definition promises agrees with its implementation, and with the other definitions. */
class DefinitionsTest {
    static Stream<AggregateFunction> aggregates() {
        return Builtins.all().stream()
                .flatMap(function ->
                        function instanceof AggregateFunction aggregate && aggregate.implementation() != null
                                ? Stream.of(aggregate)
                                : Stream.empty());
    }

    static Stream<AggregateFunction> aggregatesThatRollUp() {
        return aggregates().filter(function -> function.rollUp() != null);
    }

    @ParameterizedTest
    @MethodSource("aggregates")
    void anAggregateKnowsItsValueOnEmptyInput(AggregateFunction function) {
        assertThat(over(function, List.of()))
                .isEqualTo(function.valueOnEmptyInput().value());
    }

    @ParameterizedTest
    @MethodSource("aggregatesThatRollUp")
    void thePartsOfAGroupRollUpToItsValue(AggregateFunction function) {
        boolean numeric = function.typing().signatureFor(List.of(LiteralOperand.of(1L))) != null;
        List<Object> values =
                numeric ? Arrays.asList(5L, null, 2L, 9L, 2L) : Arrays.asList(true, null, true, false, true);
        for (int cut = 0; cut <= values.size(); cut++) {
            List<Object> parts = Arrays.asList(
                    over(function, values.subList(0, cut)), over(function, values.subList(cut, values.size())));
            assertThat(over(function.rollUp(), parts))
                    .hasToString(over(function, values).toString());
        }
    }

    @Test
    void noNameIsHiddenByAnEarlierFamily() {
        FunctionLibrary library = FunctionLibrary.standard();
        for (FunctionDefinition<?> function : Builtins.all()) {
            assertThat(library.read(function.name(), "any")).isSameAs(function);
            for (String name : function.sqlNames()) {
                String[] parts = name.split(":", -1);
                assertThat(library.read(Name.of(parts[parts.length - 1]), parts.length == 1 ? "any" : parts[0]))
                        .as(name)
                        .isSameAs(function);
            }
        }
    }

    private static Object over(AggregateFunction function, List<Object> values) {
        return function.implementation().apply(Lists.map(values, Collections::singletonList), Type.BIGINT);
    }
}
