package com.darkcollective.relix.sql.decimal;

import static com.darkcollective.relix.sql.decimal.DecimalExpressions.builtIn;
import static com.darkcollective.relix.sql.decimal.DecimalExpressions.isDecimal;
import static com.darkcollective.relix.sql.decimal.DecimalExpressions.isHeldAsText;
import static com.darkcollective.relix.sql.decimal.Representations.cast;
import static com.darkcollective.relix.sql.decimal.Representations.isFixed;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.Statistics;
import com.darkcollective.relix.analysis.function.builtin.TextFunctions;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Lowers the decimals of a γ or an ω. */
final class DecimalAggregates {
    /** A sum has at most this many more digits than its terms, since no query adds up 10¹² rows. */
    private static final int ROW_DIGITS = 12;

    private final DecimalLowering relations;
    private final DecimalExpressions expressions;
    private final Representations representations;

    /** The lowered calls whose argument is a decimal that is held as text. */
    private final Set<AggregateCall> overText = Collections.newSetFromMap(new IdentityHashMap<>());

    DecimalAggregates(DecimalLowering relations, DecimalExpressions expressions, Representations representations) {
        this.relations = relations;
        this.expressions = expressions;
        this.representations = representations;
    }

    RelNode lower(ComputingNode node) {
        ComputingNode evaluated = evaluatedOnce(node);
        if (evaluated != node) {
            RelNode lowered = lower(evaluated);
            return node instanceof WindowNode ? relations.keep(node.heading(), lowered) : lowered;
        }
        RelNode averaged = Decomposition.of(node, this::fromSums, relations::fresh);
        if (averaged != node) {
            return relations.lower(averaged);
        }
        RelNode input = relations.lower(node.input());
        List<Operand> items = Lists.map(node.expressions(), this::item);
        ComputingNode lowered = relations.define(node, items, input);
        if (lowered instanceof AggregationNode grouping) {
            for (int i = 0; i < items.size(); i++) {
                if (grouping.isKey(i) && isHeldAsText(node.expressions().get(i), items.get(i))) {
                    return byKeys((AggregationNode) node, grouping);
                }
            }
        }
        return split(lowered);
    }

    /** An aggregate that the engine computes in floating point, from exact sums, unless that is all the query asks. */
    private Operand fromSums(Column column, AggregateCall call) {
        boolean average = Decomposition.isExactAverage(call);
        if (representations.approximates() || !(average || Decomposition.isSpread(call))) {
            return call;
        }
        if (average) {
            return relations.reads().onlyAsFloatingPoint(column) ? call : AggregateFunction.split(call);
        }
        expressions.arithmetic.markDeviation(column);
        return relations.reads().asDecimal(column) && !call.isDistinct() && !call.isVolatile()
                ? AggregateFunction.split(call)
                : call;
    }

    /** A volatile decimal may come to be written twice, so it is computed beneath. */
    private ComputingNode evaluatedOnce(ComputingNode node) {

        List<Operand> values = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        Function<Operand, Column> evaluate = value -> {
            values.add(value);
            columns.add(relations.fresh(Name.of("value"), value.type()));
            return columns.get(columns.size() - 1);
        };

        UnaryOperator<Operand> call = item -> {
            if (!(item instanceof AggregateCall)) {
                return item.isVolatile() && isDecimal(item) ? Decomposition.read(evaluate.apply(item)) : item;
            }
            return item.mapOperands(
                    part -> part.isVolatile() && isDecimal(item) && part.type().isExactNumeric()
                            ? Decomposition.read(evaluate.apply(part))
                            : part);
        };
        RelNode evaluated = node.isVolatile()
                ? node.mapExpressions(item -> item instanceof WindowCall window
                        ? item.mapOperands(part -> part == window.function() ? call.apply(part) : part)
                        : call.apply(item))
                : node;
        if (values.isEmpty()) {
            return node;
        }
        List<Column> heading = node.input().heading();
        return (ComputingNode) ((ComputingNode) evaluated)
                .withInput(new ProjectionNode(
                        Lists.concat(Lists.map(heading, Decomposition::read), values),
                        Lists.concat(heading, columns),
                        node.input(),
                        node.location()));
    }

    private Operand item(Operand item) {
        if (!(item instanceof WindowCall window)) {
            return item instanceof AggregateCall call ? call(call) : expressions.lower(item);
        }
        WindowFrame frame = window.frame();
        boolean measures =
                frame.unit() == WindowFrame.Unit.RANGE && (frame.startOffset() != null || frame.endOffset() != null);
        return new WindowCall(
                call(window.function()),
                Lists.map(window.partitionBy(), expressions::key),
                sorted(window.orderBy(), measures ? this::measurable : expressions::key),
                frame,
                window.computedOffsets(),
                window.location());
    }

    /** The engine measures a distance only between its own numbers. */
    private Operand measurable(Operand key) {
        Operand lowered = expressions.lower(key);
        String places = String.valueOf(Representations.QUOTIENT_SCALE);
        return isHeldAsText(key, lowered)
                ? cast(
                        DecimalFunction.ROUND.of(lowered, LiteralOperand.of(places)),
                        Type.decimal(Representations.MOST_DIGITS, Representations.QUOTIENT_SCALE))
                : lowered;
    }

    private static List<SortKey> sorted(List<SortKey> keys, UnaryOperator<Operand> lower) {
        return Lists.map(keys, key -> new SortKey(lower.apply(key.value()), key.order()));
    }

    private AggregateCall call(AggregateCall call) {

        if (Groupings.isGrouping(call)) {
            return call;
        }
        boolean compares = call.has(FunctionProperty.COUNTS) && call.isDistinct();
        List<Operand> arguments = Lists.map(call.arguments(), compares ? expressions::key : expressions::lower);
        Type type = call.type();
        if (isDecimal(call)) {
            if (call.is(Aggregates.SUM)) {
                type = sum(call, arguments);
            } else if (call.is(Aggregates.AVG)) {
                type = Type.DOUBLE;
            } else if (call.has(FunctionProperty.GIVES_AN_ARGUMENT)) {
                type = expressions.merge(arguments, arguments.size() == 3 ? List.of(0, 2) : List.of(0), call);
            } else if (!arguments.isEmpty()) {
                type = arguments.get(0).type();
            }
        }
        Operand filter = call.filter();
        AggregateCall lowered = new AggregateCall(
                AggregateFunction.calledBy(call),
                type.isFloatingPoint() ? DecimalExpressions.inFloatingPoint(call.arguments(), arguments) : arguments,
                call.isDistinct(),
                sorted(call.orderBy(), expressions::key),
                filter == null ? null : expressions.lower(filter),
                call.traits(),
                type,
                call.location());
        if (isHeldAsText(call, lowered)) {
            overText.add(lowered);
        }
        return lowered;
    }

    private Type sum(AggregateCall call, List<Operand> arguments) {
        Type term = arguments.get(0).type();
        Type total =
                isFixed(term) ? representations.holding(term.integerDigits() + ROW_DIGITS, term.scale(), call) : term;
        if (!total.isExactNumeric()) {
            arguments.set(0, representations.convert(arguments.get(0), total));
        }
        return total;
    }

    private RelNode split(ComputingNode lowered) {
        return overText.isEmpty()
                ? lowered
                : Decomposition.of(
                        lowered, (column, call) -> overText.contains(call) ? onText(call) : call, relations::fresh);
    }

    private static Operand onText(AggregateCall call) {
        Operand value = call.arguments().get(0);
        if (call.is(Aggregates.MIN) || call.is(Aggregates.MAX)) {
            return DecimalExpressions.unkeyed(call.overSameRows(
                    AggregateFunction.calledBy(call), Type.STRING, List.of(DecimalFunction.KEYED.of(value))));
        }
        return call.is(Aggregates.SUM) ? total(call, value) : call;
    }

    /** The engine can add integers of any length. The rare term with more places than their unit is listed apart. */
    private static Operand total(AggregateCall call, Operand term) {
        Type integer = Type.named("BIGNUM");
        Operand blank = LiteralOperand.of(" ");
        Operand units =
                call.overSameRows(Aggregates.SUM, integer, List.of(cast(DecimalFunction.UNITS.of(term), integer)));
        Operand residues =
                call.overSameRows(Statistics.STRING_AGG, Type.STRING, List.of(DecimalFunction.RESIDUE.of(term), blank));
        Operand whole = builtIn(
                TextFunctions.CONCAT, cast(units, Type.STRING), LiteralOperand.of("E-" + DecimalFunction.UNIT_SCALE));
        return DecimalFunction.ADD.of(
                DecimalFunction.TOTAL.of(builtIn(TextFunctions.CONCAT_WS, blank, whole, residues)),
                call.overSameRows(Aggregates.MAX, Type.STRING, List.of(DecimalFunction.ZERO.of(term))));
    }

    /** Groups by the keys of the decimals that are held as text, and shows one spelling of each. */
    private RelNode byKeys(AggregationNode original, AggregationNode lowered) {
        List<Operand> items = new ArrayList<>(lowered.expressions());
        List<Column> columns = new ArrayList<>(lowered.declaredColumns());
        List<Operand> values = Lists.map(columns, Decomposition::read);
        for (int i = 0; i < values.size(); i++) {
            Operand value = items.get(i);
            if (lowered.isKey(i) && isHeldAsText(original.expressions().get(i), value)) {
                Column key = relations.fresh(Name.of("key"), Type.STRING);
                Column spelling = relations.fresh(columns.get(i).name(), Type.STRING);
                items.set(i, DecimalFunction.KEY.of(value));
                columns.set(i, key);
                items.add(DecimalSets.aggregate(Aggregates.MIN, Type.STRING, value));
                columns.add(spelling);
                Operand omitted = new NullPredicate(Decomposition.read(key), false, value.location());
                Operand shown = Decomposition.read(spelling);
                values.set(
                        i,
                        lowered.isKeyOfEverySet(i)
                                ? shown
                                : new CaseOperand(
                                        List.of(
                                                omitted,
                                                new LiteralOperand(null, Type.STRING, value.location()),
                                                shown),
                                        Type.STRING,
                                        value.location()));
            }
        }
        return relations.project(
                values, original.declaredColumns(), split((ComputingNode) lowered.with(items, columns)));
    }
}
