package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.decimal.DecimalTarget;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A row of a piece can reach the answer only if a column of it is among the keys that another table holds.
 *
 * @param column the column of the piece
 * @param keys the relation, over tables that have arrived, whose one column holds them
 * @param decimals how the embedded DuckDB computes them
 */
public record KeyFilter(Column column, RelNode keys, DecimalTarget.Extended decimals) {
    /** More keys than this cost more to send and to parse than they are likely to save. */
    public static final int MOST_KEYS = 10_000;

    /** The query for the keys, up to one more than can be sent. Sorted, they always give one text. */
    public String keysSql() {
        SourceLocation nowhere = SourceLocation.NONE;
        Operand key = new AttributeOperand(keys.heading().get(0), nowhere);
        RelNode values =
                new DistinctNode(new SelectionNode(new NullPredicate(key, true, nowhere), keys, nowhere), nowhere);
        RelNode sorted = new SortNode(List.of(new SortKey(key, SortOrder.of(false, false))), values, nowhere);
        RelNode few = new LimitNode(LiteralOperand.of(0), LiteralOperand.of(MOST_KEYS + 1), sorted, nowhere);
        return LocalSql.of(few, decimals);
    }

    /** The condition for these keys, unless they are too many or the database would misread one. Each is a constant, never SQL. */
    public Optional<Predicate> condition(List<Object> values, Database database) {
        if (values.size() > MOST_KEYS) {
            return Optional.empty();
        }
        Type type = column.type();
        if (type.equals(Type.NUMBER) && !database.can(Capability.UNBOUNDED_DECIMALS)) {
            return Optional.empty(); // Its scale there is not known, and a key of another might not fit beside it.
        }
        List<Operand> members = Lists.map(
                values.stream().map(this::fitted).flatMap(Optional::stream).toList(),
                value -> type.isNumeric()
                        ? LiteralOperand.of(value)
                        : new LiteralOperand(value, type, SourceLocation.NONE));
        Predicate filter =
                new InPredicate(new AttributeOperand(column, SourceLocation.NONE), members, false, SourceLocation.NONE);
        return Optional.of(filter).filter(database.fidelity(subquery -> false)::keepsMeaning);
    }

    /** A key as the column would hold it, unless none of its values can be that. */
    private Optional<Object> fitted(Object key) {
        Type type = column.type();
        if (!(key instanceof BigDecimal number) || type.equals(Type.NUMBER)) {
            return Optional.of(key);
        }
        BigDecimal bare = number.stripTrailingZeros();
        boolean fits = bare.scale() <= type.scale()
                && (bare.signum() == 0
                        || type.precision() == 38
                        || bare.precision() - bare.scale() <= type.integerDigits());
        if (!fits) {
            return Optional.empty();
        }
        return Optional.of(
                type.isInteger() && bare.toBigInteger().bitLength() < Long.SIZE
                        ? (Object) bare.longValue()
                        : bare.setScale(type.scale()));
    }

    @Override
    public String toString() {
        Column key = keys.heading().get(0);
        Set<String> tables = new LinkedHashSet<>(
                Lists.map(KeyPaths.scans(keys), scan -> scan.name().toString()));
        return column.name() + " among the values of "
                + (tables.size() == 1
                        ? tables.iterator().next() + "." + key.name()
                        : key.name() + " from " + String.join(", ", tables));
    }
}
