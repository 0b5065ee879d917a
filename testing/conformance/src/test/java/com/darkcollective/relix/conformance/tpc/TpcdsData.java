package com.darkcollective.relix.conformance.tpc;

import com.darkcollective.relix.conformance.engine.BulkLoad;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.testkit.source.TpcRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** TPC-DS at scale 0.1, in a DuckDB file that is generated once and kept in the system's temporary folder. */
final class TpcdsData {
    private static final double SCALE = 0.1;

    private TpcdsData() {}

    static JdbcEngine open(String schema) throws IOException {
        Path file = Path.of(
                System.getProperty("java.io.tmpdir"),
                "relix-tpcds-" + SCALE + "-" + Integer.toHexString(schema.hashCode()) + ".duckdb");
        if (!Files.exists(file)) {
            // Only a finished file gets the name, so a run that is cut short spoils no other.
            Path folder = Files.createTempDirectory("relix-tpcds");
            Path draft = folder.resolve("draft.duckdb");
            generate(schema, draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            Files.delete(folder);
        }
        return attach(file, "READ_ONLY");
    }

    private static JdbcEngine attach(Path file, String mode) {
        JdbcEngine engine = Engines.newDuckDb();
        engine.execute("ATTACH '" + file.toString().replace("'", "''") + "' AS tpcds (" + mode + ")");
        engine.execute("USE tpcds");
        return engine;
    }

    private static void generate(String schema, Path file) {
        try (JdbcEngine engine = attach(file, "READ_WRITE")) {
            engine.execute(schema);
            for (String table : TpcRows.TPCDS.tables()) {
                try (BulkLoad load = new BulkLoad(engine, table)) {
                    TpcRows.TPCDS.of(table, SCALE).forEach(load::add);
                }
            }
            engine.execute("CHECKPOINT");
        }
    }
}
