package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.catalog.FactTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Binding;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result has the size of a stored column that it only hands on, or that all its branches share. A rewrite
 * that puts a constant in its place loses that, so a cast puts it back.
 */
public final class DeclaredSizes {
    private static final int DEEPEST = 200;

    /** What each column holds: a stored column, or any of some values. */
    private final Map<Column, Type> stored = new HashMap<>();

    private final Map<Column, List<Operand>> alternatives = new HashMap<>();

    private DeclaredSizes(RelNode plan) {
        Parts.visit(plan, this::define);
    }

    /** The plan, with the sizes that its columns have in the original. */
    public static RelNode restore(RelNode plan, RelNode original, String engine) {
        Binding binding = Binding.of(original);
        Map<Integer, NativeFunction> casts = new TreeMap<>(binding == null ? Map.of() : binding.sizes());
        casts.values().removeIf(cast -> !cast.engine().equals(engine));
        List<Column> heading = plan.heading();
        if (plan != original && Lists.any(heading, column -> hasSizes(column.type()))) {
            DeclaredSizes before = new DeclaredSizes(original);
            DeclaredSizes after = new DeclaredSizes(plan);
            List<Column> wanted = original.heading();
            for (int i = 0; i < heading.size(); i++) {
                String was = hasSizes(heading.get(i).type()) ? before.of(wanted.get(i), 0) : null;
                String is = was == null ? null : after.of(heading.get(i), 0);
                if (was != null && is != null && !was.equals(is)) {
                    casts.putIfAbsent(i, NativeFunction.of(engine, NativeFunction.Syntax.CAST, was));
                }
            }
        }
        return casts.isEmpty() ? plan : cast(plan, casts);
    }

    private static RelNode cast(RelNode plan, Map<Integer, NativeFunction> casts) {
        ColumnFactory factory = BoundPlan.of(plan).annotations().columns();
        List<Column> columns = new ArrayList<>(plan.heading());
        List<Operand> values = Lists.map(columns, Terms::read);
        casts.forEach((position, cast) -> {
            Operand value = values.get(position);
            values.set(
                    position,
                    new FunctionCall(cast, List.of(value), FunctionTraits.PURE, value.type(), value.location()));
            columns.set(position, factory.copy(columns.get(position)));
        });
        return new ProjectionNode(values, columns, plan, plan.location());
    }

    private static boolean hasSizes(Type type) {
        return !(type.isInteger()
                || type.isFloatingPoint()
                || type.equals(Type.BOOLEAN)
                || type.equals(Type.DATE)
                || type.equals(Type.STRING)
                || type.kind() == TypeKind.NULL);
    }

    private void define(RelNode node) {
        List<Column> columns = node.declaredColumns();
        for (int i = 0; i < columns.size(); i++) {
            int position = i;
            if (node instanceof RelationNode scan) {
                TableColumn column = scan.table().column(columns.get(i).name());
                stored.put(columns.get(i), column == null ? columns.get(i).type() : column.type());
            } else if (node instanceof ComputingNode computing && !computing.passesThrough(i)) {
                alternatives.put(columns.get(i), List.of(node.expressions().get(i)));
            } else if (node instanceof ValuesNode rows) {
                alternatives.put(
                        columns.get(i),
                        IntStream.range(0, rows.rowCount())
                                .mapToObj(row -> rows.row(row).get(position))
                                .toList());
            }
        }
        if (node instanceof SetOperationNode || node instanceof ViewNode) {
            List<List<Column>> inputs = Lists.map(Parts.inputs(node), RelNode::heading);
            for (int i = 0; i < columns.size() && Lists.all(inputs, input -> input.size() == columns.size()); i++) {
                int position = i;
                alternatives.put(columns.get(i), Lists.map(inputs, input -> Terms.read(input.get(position))));
            }
        }
    }

    /** The type of a column as SQL spells it, or null if that is not known. */
    private @Nullable String of(Column column, int depth) {
        Type type = stored.get(column);
        if (type != null) {
            return Objects.requireNonNullElseGet(type.declaration(), () -> unsized(type));
        }
        List<Operand> values = alternatives.get(column);
        return values == null ? null : shared(values, column.type(), depth);
    }

    private @Nullable String of(Operand value, int depth) {
        if (value instanceof AttributeOperand read) {
            return of(read.column(), depth);
        }
        NativeFunction function = NativeFunction.calledBy(value);
        if (function != null
                && function.syntax() == NativeFunction.Syntax.CAST
                && function.word().contains("(")) {
            return function.word();
        }
        return value.kind() == Kind.LITERAL ? shared(List.of(), value.type(), depth) : null;
    }

    private @Nullable String shared(List<Operand> values, Type type, int depth) {
        if (values.isEmpty()) {
            // A constant is written with the size that its type has in the plan.
            return type.precision() == 0 ? unsized(type) : null;
        }
        String first = null;
        for (Operand value : values) {
            String size = depth < DEEPEST ? of(value, depth + 1) : null;
            if (size == null) {
                return null;
            }
            if (first != null && !first.equals(size)) {
                // It has no size, unless the engine finds that only one is left. A collated VARCHAR is a STRING in the
                // plan.
                return !type.collation().isEmpty() && first.matches("(varchar|char(acter)? varying).*")
                        ? unsized(Type.VARCHAR)
                        : null;
            }
            first = size;
        }
        return first;
    }

    private static String unsized(Type type) {
        return Objects.requireNonNullElse(FactTable.nameOf(type), type.name());
    }
}
