package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.DIST_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.EQ_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.INLINE_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_003;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_006;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_007;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_008;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_009;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_010;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.RuleFiring;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** States a rule's law as a test. Every assertion also compares the plans on random databases, with these rules and with all. */
final class QueryAssert {
    private static final Script TABLES = Notation.parse("""
            table A (id: INTEGER, x: INTEGER, name: STRING);
            table B (id: INTEGER, x: INTEGER, y: INTEGER);
            table C (x: INTEGER, z: INTEGER);
            table P (a: INTEGER, b: INTEGER);
            table Q (b: INTEGER, a: INTEGER);
            table N (n: NUMBER);
            table K (k: INTEGER PRIMARY KEY, v: INTEGER);
            table T (i: INTEGER, n: NUMBER, f: DOUBLE, s: STRING, d: DATE, ok: BOOLEAN);
            table U (u: INTEGER, v: INTEGER, UNIQUE (u));
            """);

    private static final Table F = Table.of(
                    "F",
                    new TableColumn(Name.of("e"), Type.INTEGER, true),
                    new TableColumn(Name.of("f"), Type.INTEGER, true))
            .withForeignKeys(List.of(ForeignKey.of("f", "K", "k")));

    /** The notation cannot declare a CHECK. */
    private static final Table CHECKED = ((Table)
                    Notation.parse("table Checked (n: INTEGER);").declarations().get(0))
            .withChecks(List.of(Check.of(((SelectionNode) Notation.parseRelation("σ n > 0 (Checked)")).predicate())));

    /** The rules that move filters. A test names any other that it wants, so that its expected plan shows one law. */
    private static final EnumSet<OptimizationCode> BASIC = EnumSet.of(
            INLINE_001,
            LATERAL_001,
            JOIN_001,
            JOIN_002,
            JOIN_004,
            EQ_001,
            SEL_001,
            SEL_002,
            SEL_003,
            SEL_004,
            SEL_005,
            SEL_006,
            SEL_007,
            SEL_008,
            SEL_009,
            SEL_010,
            DIST_001);

    private final SymbolTable symbols;
    private final RelNode query;
    private final Set<OptimizationCode> off = EnumSet.complementOf(BASIC);
    private OptimizationResult result;

    private QueryAssert(String declarations, String query) {
        this.symbols = SymbolTable.of(TABLES)
                .with(F)
                .with(CHECKED)
                .with(Notation.parse(declarations).declarations());
        this.query = Notation.parseRelation(query);
    }

    static QueryAssert assertThatQuery(String query) {
        return new QueryAssert("", query);
    }

    static QueryAssert assertThatQuery(String declarations, String query) {
        return new QueryAssert(declarations, query);
    }

    QueryAssert without(OptimizationCode... codes) {
        off.addAll(List.of(codes));
        return this;
    }

    QueryAssert with(OptimizationCode code) {
        off.remove(code);
        return this;
    }

    QueryAssert with(Phase phase) {
        off.removeIf(code -> code.phase() == phase);
        return this;
    }

    QueryAssert withEveryRule() {
        off.clear();
        return this;
    }

    /** The whole trace, in order. */
    QueryAssert traces(String... firings) {
        assertThat(result().trace()).map(RuleFiring::toString).containsExactly(firings);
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
        return result().trace().stream()
                .map(firing -> OptimizationCode.parse(firing.code()).orElseThrow())
                .toList();
    }

    private OptimizationResult result() {
        if (result == null) {
            if (!Soundness.BRIEF) {
                Soundness.check(QueryOptimizer.standard().optimize(query, symbols), symbols, 10);
            }
            result = QueryOptimizer.standard().without(off).optimize(query, symbols);
            Soundness.check(result, symbols, 30);
        }
        return result;
    }
}
