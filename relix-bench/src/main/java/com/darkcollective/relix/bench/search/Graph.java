package com.darkcollective.relix.bench.search;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.bench.workload.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A join graph over tables of random sizes. Each edge has columns of its own, so that no equality implies another. */
record Graph(Form form, int tables) {
    /** Each column has so many values, so each edge keeps one pair in so many. */
    static final int DISTINCT = 1_000;

    enum Form {
        CHAIN,
        CYCLE,
        STAR,
        SNOWFLAKE,
        CLIQUE
    }

    String label() {
        return form.name().toLowerCase(Locale.ROOT) + " of " + tables;
    }

    /** The earlier tables to which one is joined. A table of a snowflake has four beneath it. */
    private IntStream partnersOf(int table) {
        return switch (form) {
            case CHAIN -> IntStream.of(table - 1);
            case CYCLE -> table == tables - 1 ? IntStream.of(0, table - 1) : IntStream.of(table - 1);
            case STAR -> IntStream.of(0);
            case SNOWFLAKE -> IntStream.of((table - 1) / 4);
            case CLIQUE -> IntStream.range(0, table);
        };
    }

    Problem problem() {
        List<List<String>> columns = IntStream.range(0, tables)
                .<List<String>>mapToObj(table -> new ArrayList<>())
                .toList();
        StringBuilder query = new StringBuilder("t0");
        for (int table = 1; table < tables; table++) {
            List<String> conjuncts = new ArrayList<>();
            for (int partner : partnersOf(table).toArray()) {
                columns.get(partner).add(column(partner, table));
                columns.get(table).add(column(table, partner));
                conjuncts.add(column(partner, table) + " = " + column(table, partner));
            }
            query.append(" ⨝ ")
                    .append(String.join(" ∧ ", conjuncts))
                    .append(" t")
                    .append(table);
        }
        Random random = new Random(tables);
        List<Declaration> declared = IntStream.range(0, tables)
                .<Declaration>mapToObj(table -> table(table, columns.get(table), DISTINCT + random.nextInt(DISTINCT)))
                .toList();
        return new Problem(
                Notation.parseRelation(query.toString()), SymbolTable.empty().with(declared), null);
    }

    private static String column(int table, int partner) {
        return "c" + table + "_" + partner;
    }

    private static Table table(int number, List<String> columns, long rows) {
        String heading = columns.stream().map(name -> name + ": INTEGER").collect(Collectors.joining(", "));
        TableStatistics statistics = TableStatistics.ofRows(rows);
        for (String column : columns) {
            statistics = statistics.withColumn(column, ColumnStatistics.UNKNOWN.withDistinct(DISTINCT));
        }
        Script script = Notation.parse("table t" + number + " (" + heading + ");");
        return ((Table) script.declarations().get(0)).withStatistics(statistics);
    }
}
