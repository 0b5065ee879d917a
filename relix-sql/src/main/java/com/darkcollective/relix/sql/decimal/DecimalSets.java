package com.darkcollective.relix.sql.decimal;

import static com.darkcollective.relix.sql.decimal.DecimalExpressions.isDecimal;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.AntiJoinNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.SemiJoinNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lowers the decimals of the operators that merge or compare whole rows. */
final class DecimalSets {
    private final DecimalLowering relations;
    private final Representations representations;

    DecimalSets(DecimalLowering relations, Representations representations) {
        this.relations = relations;
        this.representations = representations;
    }

    RelNode setOperation(SetOperationNode node) {
        List<Column> leftHeading = node.left().heading();
        List<Column> rightHeading = node.right().heading();
        List<Column> declared = node.declaredColumns();
        RelNode left = relations.lower(node.left());
        List<Operand> first = relations.read(leftHeading);
        RelNode right = relations.lower(node.right());
        List<Operand> second = relations.read(rightHeading);
        boolean byName = node.kind() == Kind.OUTER_UNION;
        boolean strips = byName || node.kind() == Kind.SYMMETRIC_DIFFERENCE;
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < declared.size(); i++) {
            Column column = declared.get(i);
            if (column.type().kind() != TypeKind.DECIMAL) {
                columns.add(column);
                continue;
            }
            int partner = byName
                    ? Lists.map(rightHeading, each -> each.name().folded())
                            .indexOf(column.name().folded())
                    : i;
            List<Operand> values = new ArrayList<>(i < first.size() ? List.of(first.get(i)) : List.of());
            values.addAll(partner < 0 ? List.of() : List.of(second.get(partner)));
            Type type = representations.merging(values, node);
            values.replaceAll(value -> strips ? stripped(value, type) : representations.convert(value, type));
            if (i < first.size()) {
                first.set(i, values.get(0));
            }
            if (partner >= 0) {
                second.set(partner, values.get(values.size() - 1));
            }
            columns.add(relations.define(column, type, Lists.any(values, representations::isPadded)));
        }
        left = relations.project(first, leftHeading, left);
        right = relations.project(second, rightHeading, right);
        if (strips || node.kind() == Kind.UNION_ALL || !holdsText(declared)) {
            return SetOperationNode.of(node.kind(), left, right, columns, node.location());
        }
        if (node.kind() == Kind.UNION) {
            return grouped(declared, SetOperationNode.of(Kind.UNION_ALL, left, right, columns, node.location()));
        }
        RelNode kept = matched(node, left, right);
        return node.mode() == MaterializationMode.SET ? grouped(declared, kept) : kept;
    }

    /** Equal numbers with one spelling, which any operator can compare. */
    private Operand stripped(Operand value, Type type) {
        Operand converted = representations.convert(value, type);
        return type.isText() ? DecimalFunction.STRIP.of(converted) : converted;
    }

    private boolean isText(Column original) {
        return original.type().kind() == TypeKind.DECIMAL
                && relations.lowered(original).type().isText();
    }

    private boolean holdsText(List<Column> originals) {
        return Lists.any(originals, this::isText);
    }

    private List<Operand> keys(List<Column> originals) {
        return Lists.map(originals, column -> {
            Operand value = Decomposition.read(relations.lowered(column));
            return isText(column) ? DecimalFunction.KEY.of(value) : value;
        });
    }

    /** An intersection is a semi-join, and a difference an anti-join. In a bag, the nth copy of a row matches the nth. */
    private RelNode matched(SetOperationNode node, RelNode left, RelNode right) {
        List<Operand> first = keys(node.left().heading());
        List<Operand> second = keys(node.right().heading());
        boolean counts = node.mode() == MaterializationMode.BAG;
        RelNode probe = counts ? numbered(left, first) : left;
        RelNode build = counts ? numbered(right, second) : right;
        Predicate same = Predicates.and(Lists.zip(
                first,
                second,
                (one, other) -> new ComparisonPredicate(ComparisonOperator.NOT_DISTINCT, one, other, node.location())));
        RelNode kept = node.kind() == Kind.INTERSECTION || node.kind() == Kind.INTERSECTION_ALL
                ? new SemiJoinNode(probe, same, build, node.location())
                : new AntiJoinNode(probe, same, build, node.location());
        List<Column> outputs = Lists.map(node.declaredColumns(), relations::lowered);
        return new ProjectionNode(Lists.map(left.heading(), Decomposition::read), outputs, kept, node.location());
    }

    /** Numbers the rows that have the same keys, and adds that number to the keys. */
    private RelNode numbered(RelNode input, List<Operand> keys) {
        SourceLocation location = input.location();
        Column number = relations.fresh(Name.of("copy"), Type.BIGINT);
        Operand call = new WindowCall(
                aggregate(WindowFunctions.ROW_NUMBER, Type.BIGINT), keys, List.of(), WindowFrame.DEFAULT, location);
        keys.add(Decomposition.read(number));
        return new WindowNode(List.of(call), List.of(number), input, location);
    }

    static AggregateCall aggregate(AggregateFunction function, Type type, Operand... arguments) {
        return new AggregateCall(
                function, List.of(arguments), false, List.of(), null, FunctionTraits.PURE, type, SourceLocation.NONE);
    }

    RelNode distinct(DistinctNode node) {
        RelNode input = relations.lower(node.input());
        if (!representations.usesText() || !holdsText(node.heading())) {
            return node.withInput(input);
        }
        if (!relations.properties().mayBeSorted(node.input())) {
            return grouped(node.heading(), input);
        }
        List<Operand> values = Lists.map(node.heading(), column -> {
            Operand value = Decomposition.read(relations.lowered(column));
            return isText(column) ? DecimalFunction.STRIP.of(value) : value;
        });
        return node.withInput(relations.project(values, node.heading(), input));
    }

    /** One of each set of equal rows, though their decimals be spelt differently. */
    private RelNode grouped(List<Column> originals, RelNode input) {
        List<Operand> items = keys(originals);
        List<Column> columns = Lists.map(originals, relations::lowered);
        List<Operand> values = Lists.map(columns, Decomposition::read);
        for (int i = 0; i < originals.size(); i++) {
            if (isText(originals.get(i))) {
                Column spelling = relations.fresh(columns.get(i).name(), Type.STRING);
                items.add(aggregate(Aggregates.MIN, Type.STRING, values.get(i)));
                columns.add(spelling);
                columns.set(i, relations.fresh(Name.of("key"), Type.STRING));
                values.set(i, Decomposition.read(spelling));
            }
        }
        return relations.project(
                values, originals, new AggregationNode(items, columns, List.of(), input, input.location()));
    }

    /** A join by names must compare plain columns. */
    RelNode byName(NameJoinNode node) {
        RelNode left = relations.lower(node.left());
        RelNode right = relations.lower(node.right());
        List<Column> leftHeading = node.left().heading();
        List<Column> rightHeading = node.right().heading();
        List<Operand> first = relations.read(leftHeading);
        List<Operand> second = relations.read(rightHeading);
        for (int i = 0; i < node.expressions().size(); i++) {
            int one = leftHeading.indexOf(node.sharedOnLeft().get(i));
            int other = rightHeading.indexOf(node.sharedOnRight().get(i));
            if (isText(leftHeading.get(one)) || isText(rightHeading.get(other))) {
                first.set(one, stripped(first.get(one), Type.STRING));
                second.set(other, stripped(second.get(other), Type.STRING));
            }
        }
        left = relations.project(first, leftHeading, left);
        right = relations.project(second, rightHeading, right);
        List<Operand> matches = Lists.map(
                node.expressions(), match -> match.mapOperands(side -> relations.read((AttributeOperand) side)));
        return NameJoinNode.of(node.kind(), left, right, matches, node.location());
    }

    /** Each column is widened until its step fits it. One whose scale keeps growing has no fixed point. */
    RelNode recursion(RecursionNode node) {
        List<Column> declared = node.declaredColumns();
        RelNode seed = relations.lower(node.seed());
        List<Operand> seeds = relations.read(node.seed().heading());
        List<Type> types =
                Lists.map(seeds, value -> value.type().equals(Type.NUMBER) ? Representations.ROOMY : value.type());
        Set<Integer> rescaled = new HashSet<>();
        while (true) {
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < declared.size(); i++) {
                columns.add(relations.define(
                        declared.get(i), types.get(i), rescaled.contains(i) || representations.isPadded(seeds.get(i))));
            }
            RelNode step = relations.within(node.name(), columns, node.step());
            List<Operand> steps = relations.read(node.step().heading());
            List<Type> before = List.copyOf(types);
            for (int i = 0; i < declared.size(); i++) {
                if (declared.get(i).type().kind() == TypeKind.DECIMAL) {
                    Type wider = widened(node, Decomposition.read(columns.get(i)), steps.get(i));
                    boolean rescales = wider.isExactNumeric()
                            && wider.scale() > types.get(i).scale();
                    types.set(i, rescales && !rescaled.add(i) ? growing(node) : wider);
                }
            }
            if (types.equals(before)) {
                return new RecursionNode(
                        node.name(),
                        term(node, node.seed(), seed, seeds, types),
                        term(node, node.step(), step, steps, types),
                        node.mode(),
                        columns,
                        node.location());
            }
        }
    }

    private Type widened(RecursionNode node, Operand column, Operand step) {
        if (step.type().equals(Type.NUMBER) && column.type().isExactNumeric()) {
            boolean multiplies = Lists.any(
                    Parts.list(node.step(), Parts::inputs),
                    part -> part instanceof ArithmeticOperand product
                            && isDecimal(product)
                            && product.operator() == ArithmeticOperator.MULTIPLY);
            if (multiplies) {
                return growing(node);
            }
        }
        Operand known = step.type().equals(Type.NUMBER) ? Representations.cast(step, Representations.ROOMY) : step;
        Type type = representations.merging(List.of(column, known), node);
        return !type.isExactNumeric() || type.equals(column.type())
                ? type
                : Type.decimal(Representations.MOST_DIGITS, type.scale());
    }

    private Type growing(RecursionNode node) {
        return representations.beyondFixedPoint("a recursive decimal whose scale grows with each step", node);
    }

    private RelNode term(
            RecursionNode node, RelNode original, RelNode lowered, List<Operand> values, List<Type> types) {
        List<Operand> converted = new ArrayList<>(values);
        for (int i = 0; i < values.size(); i++) {
            if (node.declaredColumns().get(i).type().kind() == TypeKind.DECIMAL) {
                Type type = types.get(i);
                Operand value = node.mode() == MaterializationMode.SET
                        ? stripped(values.get(i), type)
                        : representations.convert(values.get(i), type);
                converted.set(i, Representations.cast(value, type));
            }
        }
        return relations.project(converted, original.heading(), lowered);
    }
}
