package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database on which two queries differ, with as few rows as the search could bring it to. */
public final class Counterexample {
    private final String reason;
    private final Trial trial;
    private final List<String> inserts;
    private final Outcome first;
    private final Outcome second;

    Counterexample(String reason, Trial trial, List<String> inserts, Outcome first, Outcome second) {
        this.reason = reason;
        this.trial = trial;
        this.inserts = List.copyOf(inserts);
        this.first = first;
        this.second = second;
    }

    /** How they differ, in words. */
    public String reason() {
        return reason;
    }

    /** The tables that the queries read, and those that they refer to, holding the rows. */
    public List<Table> tables() {
        return List.copyOf(trial.tables());
    }

    /** The rows as SQL, to be run in this order on empty tables. Each has an {@code INSERT}, but those in a cycle share one. A {@code REFRESH} of each materialized view follows. */
    public List<String> inserts() {
        return inserts;
    }

    /** The values of {@code $1}, {@code $2} and so on. */
    public List<@Nullable Object> parameters() {
        return Collections.unmodifiableList(trial.parameters());
    }

    /** The values of the row filters' parameters. */
    public Map<String, @Nullable Object> filterValues() {
        return Collections.unmodifiableMap(trial.filterValues());
    }

    public Outcome first() {
        return first;
    }

    public Outcome second() {
        return second;
    }

    @Override
    public String toString() {
        List<String> lines = Lists.concat(List.of(reason), inserts());
        if (!parameters().isEmpty()) {
            lines.add("parameters: " + parameters());
        }
        if (!filterValues().isEmpty()) {
            lines.add("filter values: " + filterValues());
        }
        return String.join("\n", Lists.concat(lines, List.of("first:  " + first, "second: " + second)));
    }
}
