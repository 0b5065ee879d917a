package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of the results of {@link DatabaseMetaData}, as it is built. */
final class Listing {
    private final List<Column> columns = new ArrayList<>();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    /** The heading is labels, set apart by blanks. One that ends in {@code #} is of integers, and in {@code ?} of booleans. */
    Listing(String heading) {
        for (String label : heading.split(" ", -1)) {
            Type type = label.endsWith("#") ? Type.INTEGER : label.endsWith("?") ? Type.BOOLEAN : Type.STRING;
            columns.add(Column.declared(null, Name.of(label.replaceAll("[#?]", "")), type));
        }
    }

    /** The columns after these values are NULL. */
    void add(@Nullable Object... values) {
        List<@Nullable Object> row = new ArrayList<>();
        for (Object value : Arrays.copyOf(values, columns.size())) {
            row.add(
                    value instanceof Number number
                            ? (Object) number.longValue()
                            : value instanceof Name name ? name.text() : value);
        }
        rows.add(row);
    }

    /** The rows, in the order of the columns at these indexes, which start at 1. */
    ResultSet orderedBy(int... indexes) {
        rows.sort((one, other) -> {
            int order = 0;
            for (int i = 0; i < indexes.length && order == 0; i++) {
                order = compare(one.get(indexes[i] - 1), other.get(indexes[i] - 1));
            }
            return order;
        });
        return new FederatedResultSet(Rows.of(columns, rows), null, ZoneOffset.UTC, 0).facade();
    }

    private static int compare(@Nullable Object one, @Nullable Object other) {
        return one instanceof Long first && other instanceof Long second
                ? first.compareTo(second)
                : Objects.toString(one, "").compareTo(Objects.toString(other, ""));
    }
}
