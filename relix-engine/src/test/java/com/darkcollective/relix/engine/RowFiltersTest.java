package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowFiltersTest {
    private static final String PAY =
            "CREATE TABLE pay (owner TEXT, cents INTEGER); INSERT INTO pay VALUES ('ada', 1), ('ben', 2)";

    @Test
    void aFilterHoldsWhereverTheTableIs(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(folder.resolve("filed.csv"), "owner,cents\nada,5\nben,6\n");
        try (Shop shop = new Shop(folder, PAY, PAY.replace("1)", "3)"), Source.files("filed", csv))) {
            SymbolTable symbols = shop.federation
                    .symbols()
                    .with(Notation.parse("Inline := [\n| owner | cents |\n| ada | 7 |\n| ben | 8 |\n]")
                            .declarations());
            for (RelationName table : new RelationName[] {
                RelationName.of("lite", "pay"), RelationName.of("duck", "pay"),
                RelationName.of("filed"), RelationName.of("Inline")
            }) {
                symbols = symbols.withRowFilter(table, Notation.parseExpression("owner = 'ada'"));
            }

            Shop.Run run = shop.run(
                    symbols,
                    "SELECT a.cents, b.cents, c.cents, d.cents FROM lite.pay a, duck.pay b, filed c, inline d");

            assertThat(run.texts()).containsExactly("[1, 3, 5, 7]");
            assertThat(run.traffic()).contains("lite:1", "duck:1");
        }
    }
}
