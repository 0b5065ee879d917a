package com.darkcollective.relix.connector.test;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.connector.Filter;
import com.darkcollective.relix.engine.connector.Pushdown;
import com.darkcollective.relix.engine.connector.RowSink;
import com.darkcollective.relix.engine.connector.Scan;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The kit passes connectors that keep their word, and fails those that do not. */
class ConnectorContractTest {
    private static class Contract extends ConnectorContract {
        private final Fruit fruit;

        Contract(Fruit fruit) {
            this.fruit = fruit;
        }

        @Override
        protected Source source() {
            return fruit.source();
        }

        @Override
        protected List<Table> tables() {
            return List.of(Fruit.TABLE);
        }
    }

    @Nested
    class TakingEverything extends Contract {
        TakingEverything() {
            super(new Fruit());
        }
    }

    @Nested
    class IgnoringWhatItTakesInexactly extends Contract {
        IgnoringWhatItTakesInexactly() {
            super(new Fruit() {
                @Override
                public Pushdown takes(Filter filter) {
                    return Pushdown.INEXACT;
                }

                @Override
                boolean passes(Object value, Filter filter) {
                    return true;
                }
            });
        }
    }

    static Stream<Arguments> liars() {
        return Stream.of(
                arguments("ignores a filter", "filters by stock", "wrongly given", new Fruit() {
                    @Override
                    boolean passes(Object value, Filter filter) {
                        return true;
                    }
                }),
                arguments("ignores case", "filters by name", "missing: [Pear, 10]; [PEAR, 7]", new Fruit() {
                    @Override
                    int compare(Object value, Object constant) {
                        return value instanceof String text
                                ? text.compareToIgnoreCase((String) constant)
                                : super.compare(value, constant);
                    }
                }),
                arguments("compares numbers as text", "filters by stock", "SCAN fruit", new Fruit() {
                    @Override
                    int compare(Object value, Object constant) {
                        return value.toString().compareTo(constant.toString());
                    }
                }),
                arguments("lets NULL pass <>", "filters by stock", "[apple, null]", new Fruit() {
                    @Override
                    boolean passes(Object value, Filter filter) {
                        return super.passes(value, filter)
                                || (value == null && filter.operator() == Filter.Operator.NOT_EQUAL);
                    }
                }),
                arguments("limits before it filters", "filters by stock", "LIMIT 1", new Fruit() {
                    @Override
                    Stream<List<Object>> stored(Scan scan) {
                        return super.stored(scan).limit(scan.limit().orElse(Long.MAX_VALUE));
                    }
                }),
                arguments("looks up only its first key", "looks up keys of stock", "missing", new Fruit() {
                    @Override
                    boolean passes(Object value, Filter filter) {
                        return filter.values().get(0).equals(value);
                    }
                }),
                arguments(
                        "loses its last page",
                        "gives the columns that are asked for",
                        "missing: [fig, 25]",
                        new Fruit() {
                            @Override
                            Stream<List<Object>> stored(Scan scan) {
                                return super.stored(scan).limit(6);
                            }
                        }),
                arguments(
                        "drops duplicates", "gives the columns that are asked for", "missing: [pear, 3]", new Fruit() {
                            @Override
                            Stream<List<Object>> stored(Scan scan) {
                                return super.stored(scan).distinct();
                            }
                        }),
                arguments("applies only one filter", "filters by two columns", "wrongly given", new Fruit() {
                    @Override
                    public void scan(Scan scan, RowSink rows) {
                        super.scan(new Scan(scan.columns(), scan.filters().subList(0, 1), scan.limit()), rows);
                    }
                }),
                arguments(
                        "declares a false key",
                        "keeps the constraints that it declares",
                        "two rows have [pear]",
                        new Fruit() {
                            @Override
                            public Table describe() {
                                return new Table(TABLE.name(), TABLE.columns(), TABLE.location()).withUnique("name");
                            }
                        }));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("liars")
    void aConnectorThatLiesFails(String lie, String test, String evidence, Fruit liar) throws Exception {
        try (Stream<DynamicNode> tables = new Contract(liar).agreesWithTheReference()) {
            DynamicTest named = tables.flatMap(table -> ((DynamicContainer) table).getChildren())
                    .filter(each -> each.getDisplayName().equals(test))
                    .map(DynamicTest.class::cast)
                    .toList()
                    .get(0);
            assertThatThrownBy(named.getExecutable()::execute)
                    .as(lie)
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining(evidence);
        }
    }
}
