package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.engine.files.FileTable;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.local.LocalTable;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one query is run.
 *
 * @param files the files and inline tables that the embedded DuckDB reads
 * @param steps the fetches, in the order that the estimates suggest
 * @param agenda the same fetches, for a run to copy and to order as it learns more
 * @param database the database that runs the whole query, or null if the embedded DuckDB finishes it
 * @param sql the statement whose rows are the answer
 * @param columns the heading of the answer
 * @param heading the query's columns, typed once its parameters have their values
 * @param estimate how many rows the answer has, roughly
 * @param fallback how to run it if a decimal passes DuckDB's 38 digits, or null if none can
 * @param retry what to do if too few first rows were asked for, or null if that cannot happen
 */
public record Schedule(
        Map<LocalTable, FileTable> files,
        List<Step> steps,
        @Nullable Agenda agenda,
        @Nullable Database database,
        String sql,
        List<Column> columns,
        List<Column> heading,
        long estimate,
        @Nullable Supplier<Schedule> fallback,
        @Nullable Retry retry) {
    /**
     * The fetch of one fragment.
     *
     * @param wave the steps with one number are fetched at the same time
     * @param sharesWith the other tables that its statement fills
     */
    public record Step(
            Fragment fragment, List<KeyFilter> filters, long estimate, int wave, List<LocalTable> sharesWith) {}
}
