package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.testkit.sql.RandomSql;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan is bound again exactly when that could change it. */
class BindOnceTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable SYMBOLS = READER.readSchema("""
            CREATE TABLE t (a int, tenant int); INSERT INTO t VALUES (1, 1), (2, 2);
            CREATE TABLE u (a int); INSERT INTO u VALUES (1), (2);
            CREATE VIEW v AS SELECT a FROM t""");
    private static final SymbolTable FILTERED =
            SYMBOLS.withRowFilter(RelationName.of("t"), Notation.parseExpression("tenant = 1"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a FROM t",
                "SELECT a FROM v",
                "SELECT a FROM u WHERE a IN (SELECT a FROM t)",
                "WITH w AS (SELECT a FROM t) SELECT a FROM w"
            })
    void onlyTheSymbolsThatAQueryWasReadWithSpareItBinding(String sql) {
        RelNode read = READER.readQuery(sql, SYMBOLS);
        OptimizationResult result = optimize(read, SYMBOLS);
        assertThat(result.original()).isSameAs(read);
        assertThat(rows(result.plan())).hasSize(2);

        for (RelNode plan : List.of(read, result.plan(), READER.readQuery(sql, FILTERED))) {
            assertThat(rows(optimize(plan, FILTERED).plan())).containsExactly(List.of(1L));
        }
    }

    @Test
    void aPlanThatWasEditedIsBoundAgain() {
        RelNode unfiltered = READER.readQuery("SELECT a FROM t", SYMBOLS);
        RelNode read = READER.readQuery("SELECT count(*) FROM u", FILTERED);
        RelNode edited = Trees.rewrite(read, node -> node instanceof RelationNode ? unfiltered : node);
        assertThat(edited.isBound()).isTrue();
        assertThat(rows(optimize(edited, FILTERED).plan())).containsExactly(List.of(1L));
    }

    @Test
    void whatIsDeclaredAnewIsReadAnew() {
        RelNode read = READER.readQuery("SELECT a FROM v", SYMBOLS);
        SymbolTable replaced = READER.readLazily(
                        new SourceText("more", "CREATE OR REPLACE VIEW v AS SELECT a FROM t WHERE a = 2"), SYMBOLS)
                .symbols();
        assertThat(rows(optimize(read, replaced).plan())).containsExactly(List.of(2L));
        assertThatThrownBy(() -> optimize(read, SYMBOLS.with(Table.of("t", TableColumn.of("b", Type.INTEGER)))))
                .isInstanceOf(BindingException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a FROM t WHERE (SELECT count(*) FROM u WHERE u.a = t.a) BETWEEN 1 AND 2",
                "WITH t AS (SELECT a FROM t) SELECT * FROM t, t AS other",
                "WITH w AS (SELECT 1) SELECT * FROM w, (WITH w AS (SELECT 2) SELECT * FROM w) AS nested",
                "SELECT * FROM v, v AS other"
            })
    void theReaderGivesWhatTheBinderWould(String sql) {
        assertBoundAlready(READER.readQuery(sql, SYMBOLS), SYMBOLS);
    }

    @Test
    void soItDoesForRandomQueries() {
        for (long seed = 0; seed < 200; seed++) {
            RandomSql sql = RandomSql.of(seed);
            SymbolTable symbols = READER.readSchema(sql.tables());
            assertBoundAlready(READER.readQuery(sql.query(), symbols), symbols);
        }
    }

    @Test
    void newColumnsAreUnlikeThoseOfThePlan() {
        RelNode read =
                READER.readQuery("SELECT a + 1 FROM v WHERE a > (SELECT count(*) FROM u WHERE u.a < v.a)", SYMBOLS);
        for (RelNode plan : List.of(read, optimize(read, SYMBOLS).plan(), new DistinctNode(read, read.location()))) {
            Column fresh = BoundPlan.of(plan)
                    .annotations()
                    .columns()
                    .copy(plan.heading().get(0));
            assertThat(Trees.operators(plan).stream().flatMap(node -> node.declaredColumns().stream()))
                    .allMatch(column -> column.id() < fresh.id());
        }
    }

    private static void assertBoundAlready(RelNode read, SymbolTable symbols) {
        RelNode again = Binder.bind(read, symbols).plan();
        assertThat(read).isEqualTo(again).hasToString(again.toString());
        assertThat(optimize(read, symbols).plan())
                .isEqualTo(optimize(again, symbols).plan());
    }

    private static OptimizationResult optimize(RelNode plan, SymbolTable symbols) {
        return QueryOptimizer.standard().optimize(plan, symbols);
    }

    /** Over symbols with no row filter, so that the evaluator adds none that the optimizer missed. */
    private static List<List<Object>> rows(RelNode plan) {
        return ReferenceEvaluator.over(SYMBOLS).evaluate(plan).rows();
    }
}
