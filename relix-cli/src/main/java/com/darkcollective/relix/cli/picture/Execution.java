package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.cli.output.Json;
import com.darkcollective.relix.cli.picture.Picture.Subject;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.PlannedFetch;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a query that reads sources would be run.
 *
 * @param localSql what the embedded DuckDB runs, if anything
 * @param refusal why it cannot be run, if it cannot
 */
record Execution(
        List<PlannedFetch> fetches,
        @Nullable String localSql,
        @Nullable String refusal) {
    private static final String LOCAL = "embedded DuckDB";

    /** Null if the query reads no source. */
    static @Nullable Execution of(Subject subject) {
        try {
            ExecutionPlan plan = subject.execution().get().orElse(null);
            return plan == null
                    ? null
                    : new Execution(plan.fetches(), plan.localSql().orElse(null), null);
        } catch (RelixException e) {
            return new Execution(List.of(), null, e.problem());
        }
    }

    /** What runs each box of the optimized plan, or nothing if it cannot be run. */
    List<String> sources(Drawing plan) {
        return refusal != null
                ? List.of()
                : Lists.map(
                        Sites.of(plan, fetches),
                        site -> site == Drawing.NONE ? LOCAL : fetches.get(site).source());
    }

    void write(JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("execution");
        json.writeStringField("refusal", refusal);
        json.writeArrayFieldStart("pieces");
        for (PlannedFetch fetch : fetches) {
            startPiece(fetch.source(), fetch.sql(), json);
            json.writeStringField("table", fetch.table().orElse(null));
            json.writeNumberField("rows", fetch.estimatedRows());
            Json.strings("keyFilters", fetch.keyFilters(), json);
            json.writeEndObject();
        }
        if (localSql != null) {
            startPiece(LOCAL, localSql, json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void startPiece(String source, String text, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("source", source);
        json.writeStringField("text", text.length() <= Statement.LONGEST ? text : null);
    }
}
