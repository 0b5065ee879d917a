package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.value.Intervals;
import com.darkcollective.relix.analysis.value.Moments;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.source.RelixException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sorted rows of one partition of a window. A row is a position in the input, and a place is one in this order. */
final class Partition {
    private final WindowFrame frame;
    private final List<SortKey> orderBy;
    private final List<Row> sortKeys;
    private final List<Integer> rows;

    /** For each place, the number of its group of tied rows, from 0. */
    private final List<Integer> peerGroups = new ArrayList<>();

    /** {@code sortKeys} has those of every input row. */
    Partition(WindowCall window, List<Integer> members, List<Row> sortKeys) {
        if (!window.computedOffsets().isEmpty()) {
            throw new RelixException(
                    "an offset of a frame that is not a constant cannot be evaluated here", window.location());
        }
        this.frame = window.frame();
        this.orderBy = window.orderBy();
        this.sortKeys = sortKeys;
        Comparator<Integer> order = Comparator.comparing(sortKeys::get, Row.order(orderBy));
        this.rows = members.stream().sorted(order).toList();
        int group = 0;
        for (int place = 0; place < rows.size(); place++) {
            if (place > 0 && order.compare(rows.get(place - 1), rows.get(place)) != 0) {
                group++;
            }
            peerGroups.add(group);
        }
    }

    int size() {
        return rows.size();
    }

    int row(int place) {
        return rows.get(place);
    }

    int peerGroup(int place) {
        return peerGroups.get(place);
    }

    /** How many rows come before the first peer of a place. */
    int rowsBefore(int place) {
        return peerGroups.indexOf(peerGroup(place));
    }

    /** How many rows come up to the last peer of a place, with that one. */
    int rowsThrough(int place) {
        return peerGroups.lastIndexOf(peerGroup(place)) + 1;
    }

    /** The rows of the frame of a place, in order. */
    List<Integer> frame(int current) {
        List<Integer> members = new ArrayList<>();
        for (int place = 0; place < size(); place++) {
            if (side(place, current, frame.start(), frame.startOffset()) >= 0
                    && side(place, current, frame.end(), frame.endOffset()) <= 0
                    && !isExcluded(place, current)) {
                members.add(row(place));
            }
        }
        return members;
    }

    private boolean isExcluded(int place, int current) {
        return switch (frame.exclusion()) {
            case NO_OTHERS -> false;
            case CURRENT_ROW -> place == current;
            case GROUP -> peerGroup(place) == peerGroup(current);
            case TIES -> peerGroup(place) == peerGroup(current) && place != current;
        };
    }

    /** Negative if a place is before a bound of the current row's frame, zero if it is on it, and positive if after. */
    private int side(int place, int current, WindowFrame.Bound bound, @Nullable LiteralOperand offset) {
        int distance = frame.unit() == WindowFrame.Unit.ROWS ? place - current : peerGroup(place) - peerGroup(current);
        return switch (bound) {
            case UNBOUNDED_PRECEDING -> 1;
            case UNBOUNDED_FOLLOWING -> -1;
            case CURRENT_ROW -> distance;
            case PRECEDING, FOLLOWING -> {
                Object amount = offset == null ? null : offset.value();
                if (amount == null) {
                    throw new IllegalArgumentException("the offset of a frame cannot be NULL");
                }
                int sign = bound == WindowFrame.Bound.PRECEDING ? -1 : 1;
                if (frame.unit() != WindowFrame.Unit.RANGE) {
                    yield Long.compare(distance, sign * ((Number) amount).longValue());
                }
                Object value = sortKeys.get(row(place)).get(0);
                Object origin = sortKeys.get(row(current)).get(0);
                if (value == null || origin == null) {
                    yield distance; // A NULL is within no distance of anything but its peers.
                }
                int direction = orderBy.get(0).order().isDescending() ? -1 : 1;
                yield direction * compareToShifted(value, origin, sign * direction, amount);
            }
        };
    }

    /** Compares a value with {@code origin + sign * amount}, which need not fit their type. */
    private static int compareToShifted(Object value, Object origin, int sign, Object amount) {
        if (origin instanceof Double start) {
            return Values.compare(value, start + sign * ((Number) amount).doubleValue(), Type.DOUBLE);
        }
        if (amount instanceof Interval interval && !(origin instanceof Interval || origin instanceof LocalTime)) {
            return Moments.of(value)
                    .compareTo(Moments.plus(Moments.of(origin), sign < 0 ? Intervals.negate(interval) : interval));
        }
        return magnitude(value)
                .subtract(magnitude(origin))
                .compareTo(magnitude(amount).multiply(BigDecimal.valueOf(sign)));
    }

    private static BigDecimal magnitude(Object value) {
        if (value instanceof Interval interval) {
            return Intervals.length(interval);
        }
        if (value instanceof LocalTime time) {
            return BigDecimal.valueOf(Moments.micros(time));
        }
        if (value instanceof LocalDate date) {
            return BigDecimal.valueOf(date.toEpochDay());
        }
        return Numbers.exact(Numbers.fit(value, Type.NUMBER));
    }
}
