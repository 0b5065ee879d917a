package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.Samples;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Statistics, indexes and unenforced foreign keys that have nothing to do with a table's rows. No answer may depend on them. */
public final class RandomFacts {
    private final Dice dice;

    private RandomFacts(long seed) {
        dice = new Dice(seed);
    }

    /** The symbols, with facts about these tables. Those that are in a source get only statistics. */
    public static SymbolTable over(SymbolTable symbols, List<Table> tables, long seed) {
        RandomFacts facts = new RandomFacts(seed);
        Map<RelationName, TableStatistics> statistics = new LinkedHashMap<>();
        List<Table> indexed = new ArrayList<>();
        int measuredPercent = facts.dice.oneOf(0, 70, 100, 100);
        for (Table table : tables) {
            if (facts.dice.chance(measuredPercent)) {
                statistics.put(table.name(), facts.statistics(table));
            }
            if (symbols.declarations().contains(table) && !table.columns().isEmpty()) {
                indexed.add(facts.withKeys(table, tables));
            }
        }
        return symbols.with(indexed).withStatistics(Statistics.of(statistics));
    }

    /** The symbols, with these tables large, fully measured and known to have no index, which opens the gates of costs. */
    public static SymbolTable ofAWarehouse(SymbolTable symbols, List<Table> tables, long seed) {
        Dice dice = new Dice(seed);
        Map<RelationName, TableStatistics> statistics = new LinkedHashMap<>();
        for (Table table : tables) {
            TableStatistics measured = TableStatistics.ofRows(50_000);
            for (TableColumn column : table.columns()) {
                measured = measured.withColumn(
                        column.name().text(), ColumnStatistics.UNKNOWN.withDistinct(dice.oneOf(500, 5_000, 5_000)));
            }
            statistics.put(table.name(), measured);
        }
        List<Table> unindexed = tables.stream()
                .filter(symbols.declarations()::contains)
                .map(Table::withNoOtherIndex)
                .toList();
        return symbols.with(unindexed).withStatistics(Statistics.of(statistics));
    }

    private Table withKeys(Table table, List<Table> parents) {
        List<ForeignKey> references = new ArrayList<>(table.foreignKeys());
        Table parent = dice.pick(parents);
        if (dice.chance(30) && !parent.columns().isEmpty()) {
            references.add(ForeignKey.of(
                            List.of(dice.pick(table.columns()).name()),
                            parent.name(),
                            List.of(dice.pick(parent.columns()).name()))
                    .withEnforced(false));
        }
        return table.withIndexes(dice.repeat(0, 4, () -> index(table))).withForeignKeys(references);
    }

    private Index index(Table table) {
        List<String> columns = dice.some(table.columns(), 1, 2).stream()
                .map(column -> column.name().text())
                .toList();
        Index index = Index.on(columns.toArray(String[]::new))
                .withMethod(dice.oneOf("btree", "btree", "btree", "hash", "gin"));
        return dice.chance(15)
                ? index.withCondition(new NullPredicate(index.keys().get(0).value(), true, SourceLocation.NONE))
                : index;
    }

    private TableStatistics statistics(Table table) {
        TableStatistics statistics = dice.chance(95) ? TableStatistics.ofRows(count()) : TableStatistics.UNKNOWN;
        for (TableColumn column : table.columns()) {
            if (dice.chance(75)) {
                statistics = statistics.withColumn(column.name().text(), statistics(column.type()));
            }
        }
        return statistics;
    }

    private ColumnStatistics statistics(Type type) {
        List<Object> values = new ArrayList<>(Samples.of(type));
        if (type.isNumeric() && dice.chance(20)) {
            values.addAll(List.of(Long.MIN_VALUE, Long.MAX_VALUE));
        }
        Map<Object, Double> common = new LinkedHashMap<>();
        dice.some(values, 0, 3).forEach(value -> common.put(value, share()));
        ColumnStatistics column =
                ColumnStatistics.UNKNOWN.withHistogram(dice.some(values, 0, 6)).withCommon(common);
        column = dice.chance(75) ? column.withNulls(share()) : column;
        return dice.chance(75) ? column.withDistinct(count()) : column;
    }

    private long count() {
        return dice.chance(15)
                ? dice.oneOf(0L, 1L, Long.MAX_VALUE)
                : Math.round(Math.pow(10, dice.between(0, 70) / 10.0));
    }

    private double share() {
        return dice.oneOf(0.0, 0.0, 1e-9, 0.01, 0.3, 0.9, 1.0);
    }
}
