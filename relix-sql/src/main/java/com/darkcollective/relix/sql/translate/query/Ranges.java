package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import com.darkcollective.relix.sql.translate.scope.ImplicitColumns;
import com.darkcollective.relix.sql.translate.scope.RowSource;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the items of a FROM to its scope, each with the whole row and the system columns that the statement reads of it. */
final class Ranges {
    private final Translation translation;
    private final FromScope scope;

    /** How many joins enclose the item being read. */
    int joins;

    Ranges(Translation translation, FromScope scope) {
        this.translation = translation;
        this.scope = scope;
    }

    private Set<Name> wanted(int at) {
        return translation.implicitColumns == null ? Set.of() : translation.implicitColumns.of(at);
    }

    /** The leaf, which if it is a scan lists its system columns after the others. */
    LeafNode withSystemColumns(LeafNode leaf, int at) {
        if (!(leaf instanceof RelationNode scan) || wanted(at).isEmpty()) {
            return leaf;
        }
        List<Column> columns = new ArrayList<>(scan.declaredColumns());
        for (Name name : wanted(at)) {
            TableColumn system =
                    name.equals(ImplicitColumns.ROW) ? null : scan.table().column(name);
            if (system != null) {
                columns.add(translation.columns.create(
                        Objects.requireNonNullElse(scan.alias(), scan.name().name()), name, system.type()));
            }
        }
        return (LeafNode) scan.with(List.of(), columns);
    }

    /** Adds an item whose heading is all its own. */
    FromPart add(@Nullable Name schema, @Nullable Name name, RelNode plan, @Nullable Declaration relation, int at) {
        List<Column> heading = plan.heading();
        int listed = heading.size();
        if (relation instanceof Table table && !wanted(at).isEmpty()) {
            // The system columns that were asked for come last.
            listed -= (int) wanted(at).stream()
                    .filter(asked -> !asked.equals(ImplicitColumns.ROW) && table.column(asked) != null)
                    .count();
        }
        Map<Name, Column> implicit = new HashMap<>(0);
        heading.subList(listed, heading.size()).forEach(system -> implicit.put(system.name(), system));
        List<Column> own = listed == heading.size() ? heading : heading.subList(0, listed);
        return new FromPart(
                add(schema, name, plan, own, new RowSource(at, relation, implicit)), own, Map.of(), null, null);
    }

    /** The whole row is computed below any join, so that a padded one is NULL. */
    RelNode add(@Nullable Name schema, @Nullable Name name, RelNode plan, List<Column> own, RowSource source) {
        scope.add(schema, name, own, source, joins > 0);
        if (!wanted(source.at()).contains(ImplicitColumns.ROW)) {
            return plan;
        }
        SourceLocation location = translation.source.at(source.at());
        Type type = source.rowType(own, translation);
        NativeFunction function = new NativeFunction(
                translation.semantics.name(),
                NativeFunction.Syntax.WHOLE_ROW,
                "",
                "ROW",
                Lists.map(type.fields(), Type.Field::name),
                Set.of());
        Operand value = new FunctionCall(
                function,
                Lists.map(own, column -> new AttributeOperand(column, location)),
                FunctionTraits.PURE,
                type,
                location);
        Column row = translation.columns.create(name, ImplicitColumns.ROW, type);
        source.implicit().put(ImplicitColumns.ROW, row);
        // The row may be written as a subquery, in which a volatile field would be evaluated once for all rows.
        // A lock makes a relation volatile but computes no such value, and behind a fence it would take more rows.
        boolean computesVolatile = plan.isVolatile()
                && Lists.any(Trees.operators(plan), node -> Lists.any(node.expressions(), Operand::isVolatile));
        RelNode input = computesVolatile ? QueryTranslator.fenced(plan, location) : plan;
        return extended(input, List.of(value), List.of(row));
    }

    /** A relation with some more columns. */
    static RelNode extended(RelNode input, List<Operand> values, List<Column> columns) {
        List<Column> heading = input.heading();
        List<Operand> kept = Lists.map(heading, column -> new AttributeOperand(column, input.location()));
        return new ProjectionNode(Lists.concat(kept, values), Lists.concat(heading, columns), input, input.location());
    }
}
