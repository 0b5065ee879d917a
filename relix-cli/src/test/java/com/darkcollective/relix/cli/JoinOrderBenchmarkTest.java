package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.TableScan;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoinOrderBenchmarkTest {
    @Test
    void theCommandOptimizesEveryQuery() {
        List<String> arguments = new ArrayList<>(List.of(
                "optimize",
                "--json",
                "--schema",
                Corpus.require("job/schema.sql").toString()));
        Corpus.files("job/queries").forEach(file -> arguments.add(file.toString()));
        Outcome outcome = Outcome.of(arguments.toArray(String[]::new));
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.lines()).hasSize(113).allMatch(line -> line.contains("\"scans\""));
    }

    @Test
    void everyConjunctOnOneTableEndsAtItsScan() throws IOException {
        SymbolTable schema = SymbolTable.of(read(Corpus.require("job/schema.sql"), SymbolTable.empty()));
        // Simplification drops a conjunct that another implies, so what it leaves is what must arrive.
        QueryOptimizer simplifier = QueryOptimizer.standard()
                .without(Arrays.stream(OptimizationCode.values())
                        .filter(code -> code.phase() != Phase.SIMPLIFY)
                        .toArray(OptimizationCode[]::new));
        for (Path file : Corpus.files("job/queries")) {
            RelNode query = read(file, schema).queries().get(0);
            OptimizationResult result = QueryOptimizer.standard().optimize(query, schema);
            SelectionNode where = (SelectionNode)
                    Trees.operators(simplifier.optimize(query, schema).plan()).stream()
                            .filter(SelectionNode.class::isInstance)
                            .findFirst()
                            .orElseThrow();
            List<String> onOneTable = Predicates.conjuncts(where.predicate()).stream()
                    .filter(conjunct -> tablesOf(conjunct) == 1)
                    .map(Predicate::toString)
                    .toList();
            List<String> atScans = TableScan.in(result.plan()).stream()
                    .flatMap(scan -> scan.filter().stream())
                    .flatMap(filter -> Predicates.conjuncts(filter).stream())
                    .map(Predicate::toString)
                    .toList();
            assertThat(onOneTable).as("%s", file).isNotEmpty().isSubsetOf(atScans);
        }
    }

    private static long tablesOf(Predicate conjunct) {
        return Trees.nodes(conjunct).stream()
                .filter(AttributeOperand.class::isInstance)
                .map(node -> ((AttributeOperand) node).column().qualifier())
                .distinct()
                .count();
    }

    private static Script read(Path file, SymbolTable symbols) throws IOException {
        return Sql.reader(InputDialect.POSTGRESQL)
                .read(new SourceText(file.toString(), Files.readString(file)), symbols);
    }
}
