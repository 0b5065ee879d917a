package com.darkcollective.relix.conformance.tpc;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.testkit.source.TpcRows;
import java.util.stream.IntStream;

/** The rows of TPC-H at scale 0.01. */
public final class TpchData {
    private static final double SCALE = 0.01;

    private TpchData() {}

    /** The tables of a TPC-H schema, holding their rows. */
    public static SymbolTable fill(SymbolTable schema) {
        return SymbolTable.empty()
                .with(schema.declarations().stream()
                        .map(table -> fill((Table) table))
                        .toList());
    }

    private static Table fill(Table table) {
        return table.withRows(TpcRows.TPCH
                .of(table.name().name().folded(), SCALE)
                .map(cells -> IntStream.range(0, table.columns().size())
                        .mapToObj(i -> LiteralText.parse(table.columns().get(i).type(), cells.get(i)))
                        .toList())
                .toList());
    }
}
