package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.RuleFiring;
import com.darkcollective.relix.testkit.cases.CaseFile;
import com.darkcollective.relix.testkit.cases.Cases;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case file says which rules fire, where the filters end, and what the rows are. */
class AlgebraCasesTest {
    static List<CaseFile> cases() {
        return Cases.algebra();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void holds(CaseFile file) {
        Script script = Notation.parse(file.source());
        SymbolTable symbols = SymbolTable.of(script);
        OptimizationResult result =
                QueryOptimizer.standard().optimize(script.queries().get(0), symbols);

        List<String> fired = result.trace().stream().map(RuleFiring::code).toList();
        assertThat(fired).containsAll(file.fires()).noneMatch(file.never()::contains);
        assertThat(filteredTables(result.plan())).containsAll(file.filtered()).noneMatch(file.unfiltered()::contains);
        String printed = result.plan().toString();
        assertThat(file.has()).allMatch(printed::contains);
        assertThat(file.lacks()).noneMatch(printed::contains);
        if (file.rows().isPresent()) {
            file.checkRows(
                    ReferenceEvaluator.over(symbols).evaluate(result.plan()).rows());
        }
        Soundness.check(result, symbols, 20);
    }

    private static List<String> filteredTables(RelNode plan) {
        return Trees.nodes(plan).stream()
                .filter(node -> node instanceof SelectionNode filter && filter.input() instanceof RelationNode)
                .map(filter ->
                        ((RelationNode) ((SelectionNode) filter).input()).name().toString())
                .toList();
    }
}
