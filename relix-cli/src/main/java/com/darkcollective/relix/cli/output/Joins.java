package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The joins of a plan, each after those below it, for {@code --json}. */
public final class Joins {
    /** A chain of joins lists a number of names that is the square of its length. */
    private static final long MOST_NAMES = 5_000_000;

    /** A join, with the range of the aliases below it. */
    private record Join(RelNode operator, int first, int end) {}

    private final List<String> aliases = new ArrayList<>();
    private final List<Join> joins = new ArrayList<>();

    private Joins() {}

    /** The name by which a query knows a scan or a read of a WITH query. Any other operator has none. */
    public static @Nullable String alias(RelNode operator) {
        if (operator instanceof RelationNode scan) {
            return Objects.requireNonNullElse(scan.alias(), scan.name().name()).text();
        }
        return operator instanceof WithReferenceNode reference
                ? Objects.requireNonNullElse(reference.alias(), reference.name())
                        .text()
                : null;
    }

    static void write(RelNode plan, JsonGenerator json) throws IOException {
        Joins all = DeepStack.over(plan, () -> new Joins().addWhole(plan));
        if (all.joins.stream().mapToLong(join -> join.end() - join.first()).sum() > MOST_NAMES) {
            json.writeNull();
            return;
        }
        Estimates estimates = new Estimates(plan);
        String[] names = all.aliases.toArray(String[]::new);
        json.writeStartArray();
        for (Join join : all.joins) {
            json.writeStartObject();
            json.writeFieldName("tables");
            json.writeArray(names, join.first(), join.end() - join.first());
            json.writeObjectField("rows", estimates.rows(join.operator()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** The subqueries come last, since their scans are no inputs of the joins around them. */
    private Joins addWhole(RelNode plan) {
        List<RelNode> subqueries = new ArrayList<>();
        add(plan, subqueries);
        subqueries.forEach(this::addWhole);
        return this;
    }

    private void add(RelNode operator, List<RelNode> subqueries) {
        int first = aliases.size();
        Parts.inputs(operator).forEach(input -> add(input, subqueries));
        Subqueries.forEach(operator, subqueries::add);
        String alias = alias(operator);
        if (alias != null) {
            aliases.add(alias);
        } else if (operator instanceof JoinNode) {
            joins.add(new Join(operator, first, aliases.size()));
        }
    }
}
