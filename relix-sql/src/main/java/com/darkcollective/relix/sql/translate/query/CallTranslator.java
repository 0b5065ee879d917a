package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.Statistics;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.OrderKey;
import com.darkcollective.relix.sql.syntax.WindowSpec;
import com.darkcollective.relix.sql.translate.scalar.Casts;
import com.darkcollective.relix.sql.translate.scalar.NativeCalls;
import com.darkcollective.relix.sql.translate.scalar.ScalarFunctions;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a call into an aggregate, a window call or a scalar function. */
final class CallTranslator {

    private final Translation translation;
    private final ExprTranslator expressions;
    private final Map<String, WindowSpec> windows = new HashMap<>();
    private boolean sawAggregate;
    private boolean sawWindow;
    private boolean inAggregate;

    CallTranslator(Translation translation, ExprTranslator expressions) {
        this.translation = translation;
        this.expressions = expressions;
    }

    boolean sawAggregate() {
        return sawAggregate;
    }

    boolean sawWindow() {
        return sawWindow;
    }

    boolean isInAggregate() {
        return inAggregate;
    }

    void define(List<WindowSpec.Named> named) {
        for (WindowSpec.Named window : named) {
            if (windows.put(window.name().folded(), completed(window.spec())) != null) {
                throw translation.error(
                        "two windows are named " + window.name(), window.spec().at());
            }
        }
    }

    Operand call(Expr.Call call, SourceLocation location) {
        boolean mayBePortable = mayBePortable(call);
        FunctionDefinition<?> named =
                mayBePortable ? translation.symbols.functions().read(call.name(), translation.semantics.name()) : null;
        boolean around = inAggregate;
        inAggregate |= named instanceof AggregateFunction && call.window() == null;
        Invocation given = new Invocation(
                call,
                Lists.map(call.arguments(), argument -> expressions.operand(Invocation.value(argument))),
                keys(call.order(), call.at()),
                call.filter() == null ? null : expressions.operand(call.filter()),
                location);
        inAggregate = around;
        if (named == ConditionalFunctions.COALESCE) {
            SetReturningCalls.refuseIn(given.arguments(), "COALESCE", translation);
        }
        NativeCallTranslator natives = new NativeCallTranslator(translation, given);
        boolean nativeFirst = !mayBePortable || natives.precedes(named);
        Operand result = nativeFirst ? natives.resolve() : null;
        if (result == null && mayBePortable) {
            result = NativeCalls.<@Nullable Operand>either(
                    () -> portable(named, given.with(natives.portableArguments(named))), natives::resolve);
        }
        result = result == null && !nativeFirst ? natives.resolve() : result;
        if (result == null) {
            throw natives.unknown();
        }
        return result instanceof AggregateCall aggregate && !given.arguments().contains(aggregate)
                ? typed(placed(aggregate, call, location), aggregate)
                : result;
    }

    /** The library's functions are in no schema of the user's, and take their arguments in order. */
    private static boolean mayBePortable(Expr.Call call) {
        return (call.schema() == null || call.schema().text().equals("pg_catalog"))
                && !call.withinGroup()
                && Lists.all(call.arguments(), argument -> Invocation.value(argument) == argument);
    }

    /** Null if the library has nothing of that name. An aggregate is not yet over its window. */
    private @Nullable Operand portable(@Nullable FunctionDefinition<?> named, Invocation given) {
        Expr.Call call = given.call();
        Name name = call.name();
        if (!(named instanceof AggregateFunction function)) {
            return given.isScalar()
                    ? underItsName(
                            name,
                            new ScalarFunctions(translation, given.location())
                                    .call(name, (ScalarFunction) named, given.arguments()))
                    : null;
        }
        if (call.star() && !function.has(FunctionProperty.COUNTS)) {
            throw translation.error(name + " cannot be called with *", call.at());
        }
        if (call.window() == null ? function.needsWindow() : function == Aggregates.GROUPING) {
            throw translation.error(name + (call.window() == null ? " needs OVER" : " takes no OVER"), call.at());
        }
        return invocation(function, given);
    }

    /** Notes the name of a call, which a cast may surround, if the engine takes it for another function than its synonyms. */
    private @Nullable Operand underItsName(Name name, @Nullable Operand result) {
        if (result instanceof CastOperand cast && cast.value() instanceof FunctionCall) {
            return cast.mapOperands(call -> Objects.requireNonNull(underItsName(name, call)));
        }
        return result instanceof FunctionCall call
                        && call.function() instanceof ScalarFunction function
                        && function.spelling(
                                        translation.semantics.name(),
                                        "as " + name.folded(),
                                        call.operands().size())
                                != null
                ? call.withSynonym(name.folded())
                : result;
    }

    /** The result of an aggregate or a window function, in the type that the dialect gives it. */
    private Operand typed(Operand result, AggregateCall call) {
        Type type = resultType(call);
        return type.equals(result.type()) ? result : new CastOperand(result, type, result.location());
    }

    private Type resultType(AggregateCall call) {
        Semantics semantics = translation.semantics;
        if (call.is(Aggregates.AVG)) {
            return call.type().equals(Type.NUMBER) && semantics.has(Convention.AVERAGES_IN_FLOATING_POINT)
                    ? Type.DOUBLE
                    : call.type();
        }
        if (call.type().equals(Type.DOUBLE) && Statistics.isSpread(call)) {
            return call.arguments().get(0).type().isExactNumeric() && semantics.has(Convention.DECIMAL_MATHEMATICS)
                    ? Type.NUMBER
                    : call.type();
        }
        return call.has(FunctionProperty.IGNORES_FRAME)
                        && call.is(WindowFunctions.NTILE)
                        && semantics.has(Convention.NTILE_IS_INTEGER)
                ? Type.INTEGER
                : call.type();
    }

    /** A call over its window or, with none, as an aggregate of this query. */
    private Operand placed(AggregateCall aggregate, Expr.Call call, SourceLocation location) {
        if (call.window() != null) {
            return window(aggregate, completed(call.window()), location);
        }
        aggregate.operands().forEach(part -> AggregatePlacement.perRow(part, "another aggregate"));
        Set<Column> read = FreeColumns.of(aggregate);
        if (!read.isEmpty() && read.stream().noneMatch(expressions::isLocal)) {
            return expressions.scope.aggregates.handOut(aggregate, read);
        }
        sawAggregate = true;
        return aggregate;
    }

    private AggregateCall invocation(AggregateFunction function, Invocation given) {
        Expr.Call call = given.call();
        SourceLocation location = given.location();
        List<Operand> arguments = new ArrayList<>(given.arguments());
        if (function == Aggregates.GROUPING) {
            arguments.replaceAll(Coercions::withoutRelabeling);
        }
        boolean joins =
                !Aggregates.FAMILY.holds(function) && !function.needsWindow() && function == Statistics.STRING_AGG;
        if (joins && arguments.size() == 1) {
            arguments.add(LiteralOperand.of(",", location));
        }
        if (joins
                && arguments.size() == 2
                && arguments.get(1) instanceof LiteralOperand separator
                && separator.isNull()) {
            throw translation.unsupported("string_agg with a NULL separator", call.at());
        }
        if (arguments.size() == 3 && (function == WindowFunctions.LAG || function == WindowFunctions.LEAD)) {
            List<Operand> met = translation.semantics.has(Convention.CASTS_LAG_DEFAULT)
                            && arguments.get(0).type().isNumeric()
                    ? List.of(
                            arguments.get(0),
                            Casts.converted(arguments.get(2), arguments.get(0).type(), translation))
                    : translation.meeting(List.of(arguments.get(0), arguments.get(2)));
            arguments.set(0, met.get(0));
            arguments.set(2, met.get(1));
        }
        boolean single = function == Aggregates.SUM
                && arguments.size() == 1
                && arguments.get(0).type().equals(Type.REAL)
                && translation.semantics.has(Convention.SUMS_IN_SINGLE_PRECISION);
        return (AggregateCall) translation.types.check(new AggregateCall(
                (single ? Aggregates.REAL_SUM : function).name(),
                arguments,
                call.distinct(),
                given.order(),
                given.filter(),
                location));
    }

    private Operand window(AggregateCall function, WindowSpec spec, SourceLocation location) {
        sawWindow = true;
        WindowSpec.Frame written = spec.frame();
        List<SortKey> order = keys(spec.orderBy(), spec.at());
        Operand start = written == null ? null : offset(written.start(), written.unit(), order);
        Operand end = written == null ? null : offset(written.end(), written.unit(), order);
        WindowFrame frame = written == null
                ? WindowFrame.DEFAULT
                : new WindowFrame(
                        written.unit(),
                        written.start().bound(),
                        start instanceof LiteralOperand constant ? constant : null,
                        written.end().bound(),
                        end instanceof LiteralOperand constant ? constant : null,
                        written.exclusion());
        List<Operand> computed = Stream.of(start, end)
                .filter(offset -> offset != null && !(offset instanceof LiteralOperand))
                .toList();
        WindowCall call =
                new WindowCall(function, expressions.operands(spec.partitionBy()), order, frame, computed, location);
        call.operands().forEach(part -> AggregatePlacement.withoutWindows(part, "another window function"));
        return translation.types.check(call);
    }

    /** An offset with no type counts rows, or is a difference of two keys. */
    private @Nullable Operand offset(WindowSpec.Edge edge, WindowFrame.Unit unit, List<SortKey> order) {
        if (edge.offset() == null) {
            return null;
        }
        Operand offset = expressions.perRow(edge.offset(), "the offset of a frame");
        Type type = offset.type();
        if (unit != WindowFrame.Unit.RANGE) {
            boolean converts = type.isText()
                    || type.kind() == TypeKind.NULL
                    || (type.isNumeric() && !type.isInteger() && translation.semantics.has(Convention.NATIVE_FORMS));
            offset = converts ? translation.cast(offset, Type.BIGINT) : offset;
        } else if ((type.isText() || type.kind() == TypeKind.NULL) && !order.isEmpty()) {
            Type key = order.get(0).value().type();
            offset = Casts.converted(
                    offset,
                    key.isFloatingPoint()
                            ? Type.DOUBLE
                            : key.kind() == TypeKind.DECIMAL ? Type.NUMBER : key.isInteger() ? key : Type.INTERVAL,
                    translation);
        }
        boolean known = Lists.all(
                Trees.nodes(offset),
                node -> node instanceof LiteralOperand
                        || node.kind() == Kind.CAST
                        || node.kind() == Kind.ARITHMETIC
                        || node.kind() == Kind.NEGATION);
        return known || !translation.semantics.has(Convention.NATIVE_FORMS)
                ? translation.constant(offset, "the offset of a frame")
                : offset;
    }

    private List<SortKey> keys(List<OrderKey> order, int at) {
        return Lists.map(order, key -> {
            if (key.value() == null) {
                throw translation.unsupported("ORDER BY ALL in a call", at);
            }
            return new SortKey(expressions.operand(key.value()), translation.order(key));
        });
    }

    /** A window, with what it takes from the named one that it builds on. */
    private WindowSpec completed(WindowSpec spec) {
        if (spec.base() == null) {
            return spec;
        }
        WindowSpec base = windows.get(spec.base().folded());
        if (base == null) {
            throw translation.error("no window is named " + spec.base(), spec.at());
        }
        boolean adds = !spec.orderBy().isEmpty() || spec.frame() != null;
        if (!spec.partitionBy().isEmpty()
                || (!spec.orderBy().isEmpty() && !base.orderBy().isEmpty())
                || (adds && base.frame() != null)) {
            throw translation.error("this window cannot override a clause of " + spec.base(), spec.at());
        }
        return adds
                ? new WindowSpec(
                        null,
                        base.partitionBy(),
                        spec.orderBy().isEmpty() ? base.orderBy() : spec.orderBy(),
                        spec.frame(),
                        spec.at())
                : base;
    }
}
