package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.CsvOptions.DateOrder;
import com.darkcollective.relix.engine.CsvOptions.DecimalMark;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.csv.text.Faults;
import java.util.Optional;
import java.util.Set;

/**
 * What settles a column that has two readings by itself.
 *
 * @param marks the decimal marks that the file's columns prove
 * @param orders the date orders that the file's columns prove
 */
public record Conventions(
        Faults faults, CsvOptions options, char delimiter, Set<DecimalMark> marks, Set<DateOrder> orders) {
    Optional<DecimalMark> mark() {
        return options.decimalMark().or(() -> only(marks));
    }

    Optional<DateOrder> order() {
        return options.dateOrder().or(() -> only(orders));
    }

    static <T> Optional<T> only(Set<T> set) {
        return set.size() == 1 ? set.stream().findFirst() : Optional.empty();
    }

    /** The refusal of a column of values that have no type in common. */
    SourceException misfit(Cell cell, Name column) {
        return faults.at(
                cell.line(),
                cell.shownIn(column) + " leaves the column with no type, and as text it would not sort by value",
                "text=" + column.text() + " to keep the column as text");
    }

    /** The end of a message that offers to leave a column alone. */
    static String orAsText(Name column) {
        return ", or text=" + column.text() + " to keep the column as text";
    }
}
