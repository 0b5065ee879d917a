package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One database, with a value for each parameter and the value of every random number. */
record Trial(
        List<Table> tables,
        List<@Nullable Object> parameters,
        Map<String, @Nullable Object> filterValues,
        double random) {
    int rowCount() {
        return tables.stream().mapToInt(table -> table.rows().size()).sum();
    }

    Trial with(int position, List<List<@Nullable Object>> rows) {
        List<Table> changed = new ArrayList<>(tables);
        changed.set(position, tables.get(position).withRows(rows));
        return with(changed);
    }

    Trial with(List<Table> database) {
        return new Trial(database, parameters, filterValues, random);
    }
}
