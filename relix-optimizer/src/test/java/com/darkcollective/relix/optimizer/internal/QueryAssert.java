package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.RuleFiring;
import java.util.List;

/** States a rule's law as a test. Every assertion also compares the two plans on random databases. */
final class QueryAssert {
    private static final Script TABLES = Notation.parse("""
            table A (id: INTEGER, x: INTEGER, name: STRING);
            table B (id: INTEGER, x: INTEGER, y: INTEGER);
            table C (x: INTEGER, z: INTEGER);
            table P (a: INTEGER, b: INTEGER);
            table Q (b: INTEGER, a: INTEGER);
            table N (n: NUMBER);
            table K (k: INTEGER PRIMARY KEY, v: INTEGER);
            table U (u: INTEGER, v: INTEGER, UNIQUE (u));
            """);

    private final SymbolTable symbols;
    private final RelNode query;
    private QueryOptimizer optimizer = QueryOptimizer.standard();
    private OptimizationResult result;

    private QueryAssert(String declarations, String query) {
        this.symbols = SymbolTable.of(TABLES).with(Notation.parse(declarations).declarations());
        this.query = Notation.parseRelation(query);
    }

    static QueryAssert assertThatQuery(String query) {
        return new QueryAssert("", query);
    }

    static QueryAssert assertThatQuery(String declarations, String query) {
        return new QueryAssert(declarations, query);
    }

    QueryAssert without(OptimizationCode... codes) {
        optimizer = optimizer.without(codes);
        return this;
    }

    QueryAssert fires(OptimizationCode... codes) {
        assertThat(fired()).as("%s", plan()).contains(codes);
        return this;
    }

    QueryAssert firesTimes(OptimizationCode code, int times) {
        assertThat(fired()).as("%s", plan()).filteredOn(code::equals).hasSize(times);
        return this;
    }

    QueryAssert doesNotFire(OptimizationCode... codes) {
        assertThat(fired()).as("%s", plan()).doesNotContain(codes);
        return this;
    }

    QueryAssert becomes(String expected) {
        assertThat(plan())
                .isEqualTo(
                        Binder.bind(Notation.parseRelation(expected), symbols).plan());
        return this;
    }

    QueryAssert hasOnTop(Kind kind) {
        assertThat(plan().kind()).as("%s", plan()).isEqualTo(kind);
        return this;
    }

    QueryAssert isUnchanged() {
        assertThat(plan()).isSameAs(result().original());
        assertThat(fired()).isEmpty();
        return this;
    }

    RelNode plan() {
        return result().plan();
    }

    private List<OptimizationCode> fired() {
        return result().trace().stream().map(RuleFiring::code).toList();
    }

    private OptimizationResult result() {
        if (result == null) {
            result = optimizer.optimize(query, symbols);
            Soundness.check(result, symbols, 40);
        }
        return result;
    }
}
