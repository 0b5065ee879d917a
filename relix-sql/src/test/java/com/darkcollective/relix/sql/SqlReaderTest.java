package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlReaderTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);

    @Test
    void goesFromTextToText() {
        SymbolTable schema = READER.readSchema("CREATE TABLE item (id int); CREATE VIEW ids AS TABLE item");
        assertThat(Sql.writer(SqlDialect.POSTGRESQL)
                        .write(READER.readQuery("SELECT id + 1 n FROM item;", schema))
                        .text())
                .isEqualToIgnoringWhitespace("SELECT id + 1 AS n FROM item");
    }

    @Test
    void readQueryTakesOneQueryAndNothingElse() {
        for (String sql :
                List.of("", "SELECT 1; SELECT 2", "SELECT 1; GRANT ALL ON t TO me", "CREATE TABLE q (a int)")) {
            assertThatThrownBy(() -> READER.readQuery(sql, Shop.SYMBOLS)).hasMessageContaining("expected one query");
        }
        assertThatThrownBy(() -> READER.readQuery("SELECT 1 +", Shop.SYMBOLS)).hasMessageContaining("the text ends");
    }
}
