package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.TableScan;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.cli.output.Terminal;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The sources of one command line. They are closed when it ends, even if Ctrl-C ends it. */
final class Sources implements AutoCloseable {
    private final Federation federation;
    private final SymbolTable symbols;
    private final List<Name> names;
    private final Thread onInterrupt;

    Sources(List<Source> sources, ZoneId zone, Terminal terminal) {
        Federation opened = Federation.of(sources, zone);
        federation = opened;
        symbols = opened.symbols();
        names = Lists.map(sources, source -> Name.of(source.name()));
        onInterrupt = new Thread(() -> {
            terminal.silence(); // The statements that are cancelled fail, which is no news.
            opened.close();
        });
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    SymbolTable symbols() {
        return symbols;
    }

    Statistics statistics() {
        return federation.statistics();
    }

    ExecutionPlan plan(RelNode boundPlan) {
        return federation.plan(boundPlan);
    }

    /** The first scan of a bound plan that reads a source's table, or a declaration of one without its rows. */
    Optional<RelationNode> firstScanIn(RelNode plan) {
        return TableScan.in(plan).stream()
                .map(TableScan::node)
                .filter(scan ->
                        scan.table().rows().isEmpty() && holds(scan.table().name()))
                .findFirst();
    }

    /** A plan that reads only one source names its tables as that source does, so that its SQL can be sent there. */
    UnaryOperator<RelationName> ownNames(RelNode plan) {
        List<Table> tables = Lists.map(TableScan.in(plan), TableScan::table);
        for (Name source : names) {
            List<Table> own =
                    tables.stream().filter(table -> isIn(source, table.name())).toList();
            if (!own.isEmpty()
                    && tables.stream()
                            .allMatch(table ->
                                    isIn(source, table.name()) || symbols.areInOneDatabase(own.get(0), table))) {
                return table -> isIn(source, table) ? new RelationName(null, table.name()) : table;
            }
        }
        return UnaryOperator.identity();
    }

    /** A qualifier that is quoted is a schema, even if a source has its name. */
    private static boolean isIn(Name source, RelationName table) {
        Name qualifier = table.schema();
        return qualifier != null && !qualifier.isQuoted() && source.matches(qualifier);
    }

    private boolean holds(RelationName table) {
        try {
            symbols.resolve(table, SourceLocation.NONE);
            return true;
        } catch (BindingException unknownOrAmbiguous) {
            return table.schema() == null && symbols.declares(table.name());
        }
    }

    @Override
    public void close() {
        federation.close();
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException interrupted) {
            // The hook is running already.
        }
    }
}
