package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.Planner.Skill;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.KeyArrays;
import com.darkcollective.relix.sql.Capability;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes keys as conditions on some columns, in the forms and sizes that a database takes. */
final class KeyLists {
    private static final SourceLocation NOWHERE = SourceLocation.NONE;

    private static final int KEYS_IN_A_LIST = 10_000;
    private static final int CHARACTERS_IN_A_LIST = 200_000;
    /** An array holds as much as so many lists. */
    private static final int LISTS_TO_AN_ARRAY = 20;
    /** A batch runs on to the end of a value of its first column, so it may be longer than a list. */
    private static final int MOST_ROWS = 2 * KEYS_IN_A_LIST;
    /** A source tests ranges one by one. */
    private static final int MOST_RANGES = 16;
    /** A shorter list is better than ranges or an array, which planners estimate less well. */
    private static final int LONG_LIST = 200;

    private final List<Column> columns;
    private final List<Column> spare;
    private final Database database;

    KeyLists(KeyFilter filter, Database database) {
        this.columns = filter.columns();
        this.spare = filter.edge().spare();
        this.database = database;
    }

    /** Whether every engine orders such values alike, and holds them as they are. */
    static boolean hasRanges(Type type) {
        return type.isInteger() || type.kind() == TypeKind.DATE;
    }

    /** The keys as the columns would hold them, without those that they cannot. */
    List<List<Object>> fitted(List<List<@Nullable Object>> keys) {
        return keys.stream()
                .map(key -> IntStream.range(0, columns.size())
                        .mapToObj(i -> fitted(
                                Objects.requireNonNull(key.get(i)),
                                columns.get(i).type()))
                        .flatMap(Optional::stream)
                        .toList())
                .filter(key -> key.size() == columns.size())
                .distinct()
                .toList();
    }

    private static Optional<Object> fitted(Object key, Type type) {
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

    /** A condition for each batch of the keys, which are sorted. None if they cannot be sent exactly. */
    List<Predicate> exactly(List<List<Object>> keys) {
        if (keys.isEmpty()) {
            return List.of(Predicates.FALSE);
        }
        if (columns.size() == 1
                && keys.size() > LONG_LIST
                && gaps(keys).filter(gaps -> gaps.size() < MOST_RANGES).isPresent()) {
            return covering(keys).stream().toList();
        }
        int lists = columns.size() == 1
                        && arrays(0, Lists.map(keys, key -> key.get(0))).isPresent()
                ? LISTS_TO_AN_ARRAY
                : 1;
        List<Predicate> batches = new ArrayList<>();
        int start = 0;
        int characters = 0;
        for (int end = 1; end <= keys.size(); end++) {
            characters += keys.get(end - 1).toString().length();
            // A value of the first column stays in one batch, so that no row is in two.
            if (end == keys.size()
                    || ((end - start >= lists * KEYS_IN_A_LIST || characters >= lists * CHARACTERS_IN_A_LIST)
                            && !keys.get(end).get(0).equals(keys.get(end - 1).get(0)))) {
                batches.add(among(keys.subList(start, end)));
                start = end;
                characters = 0;
            }
        }
        // Beside different second values, 1.0 and 1.00 are both keys, and two batches could then match one row.
        boolean disjoint = batches.size() == 1
                || columns.size() == 1
                || !columns.get(0).type().hasDistinguishableEquals();
        return disjoint && Lists.all(batches, this::isUnderstood) ? batches : List.of();
    }

    /** A list for each column, which an index can use, and the rows themselves if the lists allow many others. */
    private Predicate among(List<List<Object>> keys) {
        List<Predicate> conjuncts = new ArrayList<>();
        double combinations = 1;
        for (int i = 0; i < columns.size(); i++) {
            int position = i;
            List<Object> members =
                    keys.stream().map(key -> key.get(position)).distinct().toList();
            combinations *= members.size();
            if (i == 0 || members.size() <= MOST_ROWS) {
                conjuncts.add(oneOf(i, members));
            }
        }
        if (combinations > keys.size() && keys.size() <= MOST_ROWS && takesRows()) {
            conjuncts.add(rows(keys));
        }
        return Predicates.and(conjuncts);
    }

    private Predicate oneOf(int position, List<Object> values) {
        return arrays(position, values)
                .map(arrays -> arrays.among(column(position), values))
                .orElseGet(() -> new InPredicate(
                        column(position), Lists.map(values, value -> constant(value, position)), false, NOWHERE));
    }

    private Optional<KeyArrays> arrays(int position, List<Object> values) {
        return values.size() > LONG_LIST
                ? KeyArrays.of(database, columns.get(position).type(), values)
                : Optional.empty();
    }

    private boolean takesRows() {
        return (database.can(Capability.NAMED_VALUES) || database.can(Capability.NUMBERED_VALUES))
                && (database.can(Capability.ROW_IN_SUBQUERY)
                        || database.profile().planner().has(Skill.UNNESTING))
                && Lists.all(
                        columns,
                        column -> hasRanges(column.type()) || column.type().isPlainText());
    }

    private Predicate rows(List<List<Object>> keys) {
        List<Operand> sought =
                IntStream.range(0, columns.size()).mapToObj(this::column).toList();
        List<Operand> cells = keys.stream()
                .flatMap(key -> IntStream.range(0, key.size()).mapToObj(i -> constant(key.get(i), i)))
                .toList();
        return new QuantifiedPredicate(
                sought,
                ComparisonOperator.EQUAL,
                Quantifier.ANY,
                new ValuesNode(spare, keys.size(), cells, NOWHERE),
                NOWHERE);
    }

    /** A few ranges of the first column that hold all the keys, and leave out the widest gaps between them. */
    Optional<Predicate> covering(List<List<Object>> keys) {
        return gaps(keys).flatMap(gaps -> {
            List<Integer> ends = Stream.concat(gaps.stream().limit(MOST_RANGES - 1), Stream.of(keys.size()))
                    .sorted()
                    .toList();
            List<Predicate> ranges = new ArrayList<>();
            int start = 0;
            for (int end : ends) {
                ranges.add(range(keys.get(start).get(0), keys.get(end - 1).get(0)));
                start = end;
            }
            return Optional.of(Predicates.or(ranges)).filter(this::isUnderstood);
        });
    }

    /** The position of each key that does not follow on from the one before, the farthest first. Empty if they have no ranges. */
    private Optional<List<Integer>> gaps(List<List<Object>> keys) {
        if (!hasRanges(columns.get(0).type()) || Lists.any(keys, key -> key.get(0) instanceof BigDecimal)) {
            return Optional.empty();
        }
        long[] points = keys.stream()
                .mapToLong(key -> key.get(0) instanceof LocalDate date ? date.toEpochDay() : (Long) key.get(0))
                .toArray();
        return Optional.of(IntStream.range(1, points.length)
                .filter(i -> Long.compareUnsigned(points[i] - points[i - 1], 1) > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> (double) points[i - 1] - (double) points[i]))
                .toList());
    }

    Optional<Predicate> between(Object least, Object greatest) {
        return Optional.of(range(least, greatest))
                .filter(range -> hasRanges(columns.get(0).type()) && isUnderstood(range));
    }

    private Predicate range(Object least, Object greatest) {
        return Predicates.and(List.of(
                new ComparisonPredicate(ComparisonOperator.GREATER_OR_EQUAL, column(0), constant(least, 0), NOWHERE),
                new ComparisonPredicate(ComparisonOperator.LESS_OR_EQUAL, column(0), constant(greatest, 0), NOWHERE)));
    }

    /** An unbounded decimal has an unknown scale in a database with none, and a key of another might not fit beside it. */
    private boolean isUnderstood(Predicate condition) {
        return (database.can(Capability.UNBOUNDED_DECIMALS)
                        || !Lists.any(columns, column -> column.type().equals(Type.NUMBER)))
                && database.fidelity(subquery -> false).keepsMeaning(condition);
    }

    private Operand column(int position) {
        return new AttributeOperand(columns.get(position), NOWHERE);
    }

    private Operand constant(Object value, int position) {
        Type type = columns.get(position).type();
        return type.isNumeric() ? LiteralOperand.of(value) : new LiteralOperand(value, type, NOWHERE);
    }
}
