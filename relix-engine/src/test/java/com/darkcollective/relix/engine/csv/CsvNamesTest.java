package com.darkcollective.relix.engine.csv;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.sql.dialect.DuckDbProfile;
import com.darkcollective.relix.sql.dialect.PostgreSqlProfile;
import com.darkcollective.relix.sql.semantics.Semantics;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CsvNamesTest extends CsvFiles {
    @ParameterizedTest
    @MethodSource("dialects")
    void aQueryFindsAHeaderInAnyCase(Semantics semantics) {
        List<TableColumn> columns =
                open(" AMOUNT ,Order Date,ship date\n1,2,3\n").columns();
        assertThat(found(semantics, columns, "amount", false)).containsExactly("AMOUNT");
        assertThat(found(semantics, columns, "amount", true)).containsExactly("AMOUNT");
        assertThat(found(semantics, columns, "Order Date", true)).containsExactly("Order Date");
        assertThat(found(semantics, columns, "order date", true)).containsExactly("Order Date");
        assertThat(found(semantics, columns, "Ship Date", true)).containsExactly("ship date");
    }

    static List<Semantics> dialects() {
        return List.of(PostgreSqlProfile.SEMANTICS, DuckDbProfile.SEMANTICS);
    }

    private static Stream<String> found(Semantics semantics, List<TableColumn> columns, String text, boolean quoted) {
        return columns.stream()
                .map(TableColumn::name)
                .filter(name -> semantics.refersTo(semantics.name(text, quoted), name))
                .map(Name::text);
    }
}
