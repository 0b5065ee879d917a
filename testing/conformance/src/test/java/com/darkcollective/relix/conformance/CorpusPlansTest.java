package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the optimized plans of the public benchmarks must look like. */
class CorpusPlansTest {
    private record Optimized(SymbolTable symbols, RelNode plan) {}

    private static Map<String, Optimized> optimize(String suite) throws IOException {
        SqlReader reader = Sql.reader(suite.equals("job") ? InputDialect.POSTGRESQL : InputDialect.DUCKDB);
        SymbolTable symbols =
                SymbolTable.of(reader.read(source(Corpus.require(suite).resolve("schema.sql")), SymbolTable.empty()));
        Map<String, Optimized> plans = new TreeMap<>();
        for (Path file : Corpus.files(suite + "/queries")) {
            plans.put(
                    file.getFileName().toString(),
                    new Optimized(
                            symbols,
                            QueryOptimizer.standard()
                                    .optimize(
                                            reader.read(source(file), symbols)
                                                    .queries()
                                                    .get(0),
                                            symbols)
                                    .plan()));
        }
        return plans;
    }

    private static SourceText source(Path file) throws IOException {
        return new SourceText(file.toString(), Files.readString(file));
    }

    private static <T> Stream<T> all(Class<T> kind, RelNode plan) {
        return Trees.nodes(plan).stream().filter(kind::isInstance).map(kind::cast);
    }

    @Test
    void noTpchPlanKeepsACorrelatedSubqueryOrAnAvoidableProduct() throws IOException {
        assertThat(optimize("tpch")).hasSize(22).allSatisfy((name, query) -> {
            assertThat(all(Subquery.class, query.plan()))
                    .as(name)
                    .allMatch(subquery -> subquery.relation().freeColumns().isEmpty());
            assertThat(all(LateralJoinNode.class, query.plan())).as(name).isEmpty();
            assertThat(all(ProductNode.class, query.plan()))
                    .as(name)
                    .allMatch(product -> product.children().stream().anyMatch(new PropertyDeriver()::hasAtMostOneRow));
        });
    }

    @Test
    void noJobPlanHasAProduct() throws IOException {
        assertThat(optimize("job"))
                .hasSize(113)
                .allSatisfy((name, query) ->
                        assertThat(query.plan().contains(Kind.PRODUCT)).as(name).isFalse());
    }

    @Test
    void disjunctionsFilterTheirScans() throws IOException {
        List<Optimized> plans = List.copyOf(optimize("tpch").values());
        assertThat(filteredTables(plans.get(6).plan())).containsExactlyInAnyOrder("nation", "nation", "lineitem");
        assertThat(filteredTables(plans.get(18).plan())).containsExactlyInAnyOrder("part", "lineitem");
    }

    private static Stream<String> filteredTables(RelNode plan) {
        return all(SelectionNode.class, plan)
                .map(SelectionNode::input)
                .filter(RelationNode.class::isInstance)
                .map(scan -> ((RelationNode) scan).name().toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"job", "tpch", "tpcds"})
    void everyColumnOfAScanIsRead(String suite) throws IOException {
        assertThat(optimize(suite)).isNotEmpty().allSatisfy((name, query) -> {
            Set<Column> read = new HashSet<>(query.plan().heading());
            all(AttributeOperand.class, query.plan()).forEach(reference -> read.add(reference.column()));
            all(Subquery.class, query.plan())
                    .filter(subquery -> !(subquery instanceof ExistsPredicate))
                    .forEach(subquery -> read.addAll(subquery.relation().heading()));
            all(RelNode.class, query.plan())
                    .filter(node -> node instanceof SetOperationNode || node instanceof DistinctNode)
                    .flatMap(node -> node.children().stream())
                    .forEach(input -> read.addAll(input.heading()));
            all(WithNode.class, query.plan())
                    .forEach(with -> read.addAll(with.definition().heading()));
            assertThat(all(RelationNode.class, query.plan()).flatMap(scan -> scan.declaredColumns().stream()))
                    .as(name)
                    .allMatch(read::contains);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"job", "tpch", "tpcds"})
    void optimizingAgainChangesAtMostTheOrderOfConjuncts(String suite) throws IOException {
        Map<String, String> changed = new TreeMap<>();
        optimize(suite).forEach((name, query) -> {
            OptimizationResult again = QueryOptimizer.standard().optimize(query.plan(), query.symbols());
            if (!sorted(again.plan()).equals(sorted(query.plan()))) {
                changed.put(name, again.trace().stream().limit(4).toList() + "\n");
            }
        });
        assertThat(changed).isEmpty();
    }

    private static RelNode sorted(RelNode node) {
        return node.mapChildren(CorpusPlansTest::sorted).mapExpressions(CorpusPlansTest::sorted);
    }

    private static Operand sorted(Operand expression) {
        Operand inner = expression.mapOperands(CorpusPlansTest::sorted);
        if (inner instanceof Subquery subquery) {
            return subquery.withRelation(sorted(subquery.relation()));
        }
        return inner instanceof AndPredicate and
                ? Predicates.and(Predicates.conjuncts(and).stream()
                        .sorted(Comparator.comparing(Object::toString))
                        .toList())
                : inner;
    }
}
