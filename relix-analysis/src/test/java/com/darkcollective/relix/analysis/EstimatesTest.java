package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Estimates from the statistics of generated tables, against the rows that the queries really give. */
class EstimatesTest {
    private static final Random RANDOM = new Random(1);

    /** A third of the sales have no shop, and the others are of the first 40. Most are of kind 7. */
    private static final Table SALE = filled(
            Table.of(
                            "Sale",
                            TableColumn.of("id", Type.INTEGER),
                            TableColumn.of("shop", Type.INTEGER),
                            TableColumn.of("kind", Type.INTEGER),
                            TableColumn.of("price", Type.DOUBLE),
                            TableColumn.of("sold", Type.DATE),
                            TableColumn.of("word", Type.STRING),
                            TableColumn.of("item", Type.INTEGER),
                            TableColumn.of("maker", Type.INTEGER))
                    .withPrimaryKey("id"),
            1200,
            i -> {
                int offer = RANDOM.nextInt(60);
                return Arrays.asList(
                        i,
                        RANDOM.nextInt(3) == 0 ? null : RANDOM.nextInt(40),
                        RANDOM.nextInt(10) < 6 ? 7 : RANDOM.nextInt(7),
                        Math.pow(RANDOM.nextDouble(), 3) * 1000,
                        LocalDate.of(2020, 1, 1).plusDays(RANDOM.nextInt(400)),
                        "" + (char) ('a' + RANDOM.nextInt(10)) + (char) ('a' + RANDOM.nextInt(26)),
                        offer / 2,
                        offer % 20);
            });

    private static final Table SHOP = filled(
            Table.of("Shop", TableColumn.of("number", Type.INTEGER), TableColumn.of("region", Type.INTEGER))
                    .withPrimaryKey("number"),
            50,
            i -> List.of(i, i % 5));

    private static final Table OFFER = filled(
            Table.of("Offer", TableColumn.of("what", Type.INTEGER), TableColumn.of("who", Type.INTEGER))
                    .withPrimaryKey("what", "who"),
            60,
            i -> List.of(i / 2, i % 20));

    private static final List<String> QUERIES = """
            σ kind = 7 (Sale)
            σ kind = 2 (Sale)
            σ kind ≠ 7 (Sale)
            σ kind IN (1, 2, 7) (Sale)
            σ kind = 1 ∨ kind = 7 (Sale)
            σ kind = 7 ∨ price > 500 (Sale)
            σ kind ≥ 7 (Sale)
            σ price < 10 (Sale)
            σ price ≥ 100 ∧ price < 300 (Sale)
            σ price < 300 (σ price ≥ 100 (Sale))
            σ price < 100 ∧ price < 100 (Sale)
            σ sold ≥ DATE '2020-03-01' ∧ sold < DATE '2020-05-01' (Sale)
            σ sold < DATE '2020-03-01' + INTERVAL 'P2M' (Sale)
            σ word < 'd' (Sale)
            σ word LIKE 'c%' (Sale)
            σ word NOT LIKE 'c%' (Sale)
            σ shop IS NULL (Sale)
            σ shop < 20 (Sale)
            σ ¬(shop < 20) (Sale)
            σ id = 17 (Sale)
            σ id > 1100 (Sale)
            Sale ⨝ shop = number Shop
            Sale ⨝ shop = number σ region = 2 (Shop)
            Sale ⨝ shop = number σ number < 10 (Shop)
            Sale ⨝ shop = number σ number ≥ 30 (Shop)
            σ shop < 10 (Sale) ⨝ shop = number σ number < 10 (Shop)
            Sale ⨝ kind = number σ number = 7 (Shop)
            Sale ⨝ item = what ∧ maker = who Offer
            Sale ⨝ item = what ∧ maker = who σ what < 15 (Offer)
            (σ id < 300 (Sale) ⨝ shop = number Shop) ⨝ what = shop ∧ what = number Offer
            σ shop = number (Sale ⨝ shop = number Shop)
            Sale ⟕ shop = number ∧ region = 2 Shop
            σ number IS NULL (Sale ⟕ shop = number Shop)
            σ id < 100 (Sale) ⟗ shop = number Shop
            Shop ⋉ number = shop Sale
            Shop ▷ number = shop Sale
            Sale ⋉ shop = number σ number < 10 (Shop)
            σ EXISTS { σ shop = number (Sale) } (Shop)
            σ number = ANY { π shop (Sale) } (Shop)
            γ shop, COUNT(*) (Sale)
            γ sold, COUNT(*) (σ id < 200 (Sale))
            γ number, region, COUNT(*) (Sale ⨝ shop = number Shop)
            γ shop, number, COUNT(*) (Sale ⨝ shop = number σ region = 2 (Shop))
            γ region, kind, COUNT(*) (Sale ⨝ shop = number Shop)
            γ COUNT(*) (Sale)
            γ kind, COUNT(*) → n (Sale) ⨝ kind = number σ number = 7 (Shop)
            δ (π kind (Sale))
            λ 30 (Sale)
            π kind (Sale) ⊎ π region (Shop)
            π shop (Sale) ∪ π number (Shop)
            WITH w := { σ kind = 7 (Sale) } (σ price < 10 (w))
            σ amount < 10 (π price → amount (Sale))
            """.lines().toList();

    private final PropertyDeriver properties = new PropertyDeriver();

    static List<String> queries() {
        return QUERIES;
    }

    @ParameterizedTest
    @MethodSource("queries")
    void isNearTheTruth(String query) {
        SymbolTable symbols = symbols(table -> table.withStatistics(measure(table)));
        RelNode plan = bind(query, symbols);
        double rows = ReferenceEvaluator.over(symbols).evaluate(plan).rows().size();
        assertThat(properties.estimatedRows(plan).orElseThrow()).isBetween(rows / 1.4, rows * 1.4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Sale × Offer                                 | true
            WITH w := { Sale } (w)                       | true
            Sale × Shop                                  | false
            WITH w := { Shop } (Sale × w)                | false
            σ EXISTS { Shop } (Sale)                     | false
            """)
    void oneCountedTableAnywhereIsSomethingToMeasure(String query, boolean unmeasured) {
        SymbolTable symbols = symbols(table -> table == SHOP ? table.withStatistics(measure(table)) : table);
        assertThat(properties.isWhollyUnmeasured(bind(query, symbols))).isEqualTo(unmeasured);
    }

    @Test
    void staysInRangeWhateverTheStatistics() {
        Random random = new Random(2);
        for (int trial = 0; trial < 40; trial++) {
            SymbolTable symbols = symbols(table -> table.withStatistics(absurd(table, random)));
            for (String query : QUERIES) {
                assertThat(new PropertyDeriver().expectedRows(bind(query, symbols)))
                        .as(query)
                        .isBetween(1.0, 1e60);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Sale ⨝ shop = number Shop                | 950
            Sale ⨝ shop = number σ number = 3 (Shop) | 1
            Sale ⨝ item = what ∧ maker = who Offer   | 950
            σ what = 1 ∧ who = 2 (Offer)             | 1
            """)
    void keysServeWithoutStatistics(String query, double rows) {
        RelNode plan = bind(query, symbols(table -> table));
        assertThat(properties.estimatedRows(plan)).isEmpty();
        assertThat(properties.expectedRows(plan)).isCloseTo(rows, withinPercentage(1));
    }

    @Test
    void aParameterIsAnAverageValue() {
        RelNode plan = bind("σ kind = $1 (Sale)", symbols(table -> table.withStatistics(measure(table))));
        assertThat(properties.expectedRows(plan)).isCloseTo(1200 / 8, withinPercentage(1));
    }

    @Test
    void aRegionCountsEachClassOfEqualColumnsOnce() {
        SelectionNode cycle = (SelectionNode) bind(
                "σ shop = number ∧ number = what ∧ what = shop (Sale × Shop × Offer)",
                symbols(table -> table.withStatistics(measure(table))));
        List<RelNode> scans = Trees.operators(cycle).stream()
                .filter(RelationNode.class::isInstance)
                .toList();
        List<Predicate> all = Predicates.conjuncts(cycle.predicate());
        JoinEstimates ofCycle = properties.joinsOf(scans, all);
        JoinEstimates ofChain = properties.joinsOf(scans, all.subList(0, 2));
        for (long subset = 1; subset < 8; subset++) {
            assertThat(ofChain.rows(subset)).isEqualTo(ofCycle.rows(BitSet.valueOf(new long[] {subset})));
        }
        assertThat(ofCycle.rows(7)).isCloseTo(1200, withinPercentage(15));
        assertThat(ofCycle.selectivity(2)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"80, 80", "NaN, 1000", "-3, 1000", "Infinity, 1e60"})
    void aSuppliedEstimateCarriesUpward(double supplied, double rows) {
        RowEstimator ofScans = (inputs, conditions) ->
                inputs.get(0) instanceof RelationNode ? OptionalDouble.of(supplied) : OptionalDouble.empty();
        RelNode plan = bind("π kind (Sale)", symbols(table -> table));
        assertThat(new PropertyDeriver(ofScans).expectedRows(plan)).isEqualTo(rows);
    }

    @Test
    void aKeyHasAsManyValuesAsTheSuppliedSizeOfItsTable() {
        RelNode scan = bind("Shop", symbols(table -> table.withStatistics(TableStatistics.UNKNOWN)));
        PropertyDeriver supplied = new PropertyDeriver((inputs, conditions) -> OptionalDouble.of(70_000));

        assertThat(supplied.expectedDistinct(
                        scan, List.of(new AttributeOperand(scan.heading().get(0), scan.location()))))
                .isEqualTo(70_000);
    }

    private static RelNode bind(String query, SymbolTable symbols) {
        return Binder.bind(Notation.parseRelation(query), symbols).plan();
    }

    private static SymbolTable symbols(UnaryOperator<Table> change) {
        return SymbolTable.of(change.apply(SALE), change.apply(SHOP), change.apply(OFFER));
    }

    private static Table filled(Table table, int rows, IntFunction<List<Object>> row) {
        return table.withRows(IntStream.range(0, rows).mapToObj(row).toList());
    }

    private static List<Object> sortedValues(Table table, TableColumn column) {
        int position = table.positionOf(column.name());
        return table.rows().stream()
                .map(row -> row.get(position))
                .filter(Objects::nonNull)
                .sorted()
                .toList();
    }

    /** Fifty buckets, and the values that are in a tenth of the rows. */
    private static TableStatistics measure(Table table) {
        double rows = table.rows().size();
        TableStatistics statistics = TableStatistics.ofRows(table.rows().size());
        for (TableColumn column : table.columns()) {
            List<Object> values = sortedValues(table, column);
            Map<Object, Double> shares = new HashMap<>();
            values.forEach(value -> shares.merge(value, 1 / rows, Double::sum));
            int distinct = shares.size();
            shares.values().removeIf(share -> share < 0.1);
            statistics = statistics.withColumn(
                    column.name().text(),
                    ColumnStatistics.UNKNOWN
                            .withNulls(1 - values.size() / rows)
                            .withDistinct(distinct)
                            .withCommon(shares)
                            .withHistogram(IntStream.rangeClosed(0, 50)
                                    .mapToObj(i -> values.get(i * (values.size() - 1) / 50))
                                    .toList()));
        }
        return statistics;
    }

    private static TableStatistics absurd(Table table, Random random) {
        long[] counts = {0, 1, 2, 1000, Long.MAX_VALUE};
        double[] shares = {0, Double.MIN_VALUE, 0.5, 1};
        List<Object> extremes = List.of(Double.NaN, Double.NEGATIVE_INFINITY, Double.MAX_VALUE, Double.MIN_VALUE, 0.0);
        TableStatistics statistics = TableStatistics.ofRows(counts[random.nextInt(counts.length)]);
        for (TableColumn column : table.columns()) {
            List<Object> values = column.type().equals(Type.DOUBLE) ? extremes : sortedValues(table, column);
            Map<Object, Double> common = new HashMap<>();
            random.ints(random.nextInt(4), 0, values.size())
                    .forEach(i -> common.put(values.get(i), shares[i % shares.length]));
            statistics = statistics.withColumn(
                    column.name().text(),
                    ColumnStatistics.UNKNOWN
                            .withNulls(shares[random.nextInt(shares.length)])
                            .withDistinct(counts[random.nextInt(counts.length)])
                            .withCommon(common)
                            .withHistogram(random.ints(random.nextInt(6), 0, values.size())
                                    .mapToObj(values::get)
                                    .toList()));
        }
        return statistics;
    }
}
