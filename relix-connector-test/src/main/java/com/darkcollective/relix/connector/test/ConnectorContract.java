package com.darkcollective.relix.connector.test;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * Extend this to test a source. It runs queries with each kind of filter on each column, with some columns, with limits
 * and with a join's keys, and compares each answer with the reference evaluator's over the rows that you list.
 *
 * <p>Give the source rows that could show a fault: NULLs, repeated values, text that differs only in case, and more than
 * one page of them.
 */
public abstract class ConnectorContract {
    protected ConnectorContract() {}

    /** The source, which holds the {@link #tables}. It may hold others too. */
    protected abstract Source source() throws Exception;

    /** What the source holds: each table with its columns and {@linkplain Table#withRows all its rows}, two at least. */
    protected abstract List<Table> tables() throws Exception;

    /** The tests of each table. Close the stream if you run them yourself. */
    @TestFactory
    public final Stream<DynamicNode> agreesWithTheReference() throws Exception {
        List<Table> tables = tables();
        if (tables.isEmpty() || tables.stream().anyMatch(table -> table.rows().size() < 2)) {
            throw new IllegalArgumentException("there must be a table to check, and each must list two rows at least");
        }
        Federation federation = Federation.of(source());
        return tables.stream()
                .<DynamicNode>map(
                        table -> dynamicContainer(table.name().toString(), tests(new Trial(federation, table))))
                .onClose(federation::close);
    }

    private static Stream<DynamicNode> tests(Trial trial) {
        Queries queries = new Queries(trial.table());
        List<DynamicNode> tests = new ArrayList<>();
        tests.add(dynamicTest("has its columns", trial::checkColumns));
        tests.add(dynamicTest("keeps the constraints that it declares", trial::checkConstraints));
        tests.add(dynamicTest("gives the columns that are asked for", () -> trial.check(queries.projections())));
        tests.add(dynamicTest("gives enough rows for a limit", () -> trial.check(queries.limits())));
        for (TableColumn column : queries.comparableColumns()) {
            tests.add(dynamicTest("filters by " + column.name(), () -> trial.check(queries.filters(column))));
            tests.add(dynamicTest("looks up keys of " + column.name(), () -> trial.check(queries.joins(column))));
        }
        tests.add(dynamicTest("filters by two columns", () -> trial.check(queries.pairs())));
        tests.add(dynamicTest("serves several queries at once", () -> trial.checkAtOnce(queries.projections())));
        return tests.stream();
    }
}
