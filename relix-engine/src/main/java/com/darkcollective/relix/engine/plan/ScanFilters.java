package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.connector.Filter;
import com.darkcollective.relix.engine.connector.Pushdown;
import com.darkcollective.relix.engine.scan.ColumnValues;
import com.darkcollective.relix.engine.scan.ScannedTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shares the conditions on a connector's table between the connector and DuckDB. */
final class ScanFilters {
    private final RelationNode scan;
    private final ScannedTable table;
    private final List<Filter> sent = new ArrayList<>();
    private final List<Predicate> taken = new ArrayList<>();
    private final List<Predicate> kept = new ArrayList<>();

    ScanFilters(RelationNode scan, ScannedTable table, List<Predicate> conjuncts) {
        this.scan = scan;
        this.table = table;
        for (Predicate conjunct : conjuncts) {
            Filter filter = filter(conjunct);
            Pushdown answer = filter == null ? Pushdown.NONE : offer(filter);
            if (answer != Pushdown.NONE) {
                taken.add(conjunct);
            }
            if (answer != Pushdown.EXACT) {
                kept.add(conjunct);
            }
        }
    }

    List<Filter> sent() {
        return sent;
    }

    /** The conditions that those filters stand for. */
    List<Predicate> taken() {
        return taken;
    }

    /** The conditions that are still to be tested. */
    List<Predicate> kept() {
        return kept;
    }

    /** A table that looks up a join's keys can look up a query's constants. */
    private Pushdown offer(Filter filter) {
        Pushdown answer = table.guard().ask(() -> table.connector().takes(filter));
        if (answer != Pushdown.NONE) {
            return send(filter, answer);
        }
        boolean areKeys = (filter.operator() == Filter.Operator.EQUAL || filter.operator() == Filter.Operator.IN)
                && filter.values().size() <= table.mostKeys(column(filter));
        return areKeys
                ? send(new Filter(filter.column(), Filter.Operator.IN, filter.values()), Pushdown.INEXACT)
                : Pushdown.NONE;
    }

    private TableColumn column(Filter filter) {
        return table.table().columns().stream()
                .filter(column -> column.name().text().equals(filter.column()))
                .findFirst()
                .orElseThrow();
    }

    private Pushdown send(Filter filter, Pushdown answer) {
        if (Lists.any(sent, other -> other.column().equals(filter.column()) && other.operator() == filter.operator())) {
            return Pushdown.NONE;
        }
        sent.add(filter);
        return answer;
    }

    private @Nullable Filter filter(Predicate condition) {
        if (condition instanceof ComparisonPredicate comparison) {
            Filter filter = filter(comparison.left(), operator(comparison.operator()), List.of(comparison.right()));
            return filter != null
                    ? filter
                    : filter(
                            comparison.right(), operator(comparison.operator().mirrored()), List.of(comparison.left()));
        }
        if (condition instanceof InPredicate in && !in.isNegated()) {
            return filter(in.value(), Filter.Operator.IN, in.members());
        }
        if (condition instanceof NullPredicate test) {
            return filter(
                    test.value(), test.isNegated() ? Filter.Operator.IS_NOT_NULL : Filter.Operator.IS_NULL, List.of());
        }
        boolean negated = condition instanceof NotPredicate;
        return (negated ? condition.operands().get(0) : condition) instanceof ValuePredicate truth
                ? filter(truth.operands().get(0), Filter.Operator.EQUAL, List.of(LiteralOperand.of(!negated)))
                : null;
    }

    private static Filter.@Nullable Operator operator(ComparisonOperator comparison) {
        return switch (comparison) {
            case EQUAL -> Filter.Operator.EQUAL;
            case NOT_EQUAL -> Filter.Operator.NOT_EQUAL;
            case LESS -> Filter.Operator.LESS;
            case LESS_OR_EQUAL -> Filter.Operator.LESS_OR_EQUAL;
            case GREATER -> Filter.Operator.GREATER;
            case GREATER_OR_EQUAL -> Filter.Operator.GREATER_OR_EQUAL;
            case DISTINCT, NOT_DISTINCT -> null;
        };
    }

    /** Null unless a column of the scan meets constants which it could hold. */
    private @Nullable Filter filter(Operand tested, Filter.@Nullable Operator operator, List<Operand> constants) {
        if (operator == null
                || !(uncast(tested) instanceof AttributeOperand attribute)
                || !scan.declaredColumns().contains(attribute.column())
                || !ScannedTable.isFiltered(attribute.type())) {
            return null;
        }
        Map<Object, Object> values = new LinkedHashMap<>();
        for (Operand constant : constants) {
            Object value = valueOf(constant);
            Object fitted = value == null || !ScannedTable.isFiltered(constant.type())
                    ? null
                    : ColumnValues.fitted(value, attribute.type());
            if (fitted == null || (fitted instanceof Double number && !Double.isFinite(number))) {
                return null;
            }
            values.putIfAbsent(Values.key(fitted, attribute.type()), fitted);
        }
        Name name = table.table()
                .columns()
                .get(scan.table().positionOf(attribute.column().name()))
                .name();
        return operator == Filter.Operator.IN && values.isEmpty()
                ? null
                : new Filter(name.text(), operator, List.copyOf(values.values()));
    }

    /** A cast of a constant counts if it leaves the value as it is. */
    private static @Nullable Object valueOf(Operand constant) {
        if (constant instanceof CastOperand cast) {
            Object value = valueOf(cast.value());
            boolean alike = cast.type().isExactNumeric() && cast.value().type().isExactNumeric();
            return value != null && (alike || keepsValues(cast)) ? ColumnValues.fitted(value, cast.type()) : null;
        }
        return constant instanceof LiteralOperand literal ? literal.value() : null;
    }

    private static Operand uncast(Operand operand) {
        return operand instanceof CastOperand cast && keepsValues(cast) ? uncast(cast.value()) : operand;
    }

    private static boolean keepsValues(CastOperand cast) {
        Type from = cast.value().type();
        Type to = cast.type();
        if (from.isExactNumeric() && to.isExactNumeric()) {
            return to.equals(Type.NUMBER)
                    || (!from.equals(Type.NUMBER) && from.alwaysCastsTo(to) && to.scale() >= from.scale());
        }
        return cast.isRelabeling() && ScannedTable.isFiltered(from) && ScannedTable.isFiltered(to);
    }
}
