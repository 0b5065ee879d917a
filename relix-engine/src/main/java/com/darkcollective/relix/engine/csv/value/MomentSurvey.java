package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.engine.CsvOptions.DateOrder;
import com.darkcollective.relix.engine.SourceException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a column holds dates or times, under each order of day, month and year. */
final class MomentSurvey {
    private final Set<DateOrder> orders = EnumSet.allOf(DateOrder.class);
    private final Set<TypeKind> kinds = EnumSet.noneOf(TypeKind.class);
    private @Nullable Cell firstOfAnotherKind;

    /** For each order that is ruled out, the cell that did it. */
    private final Map<DateOrder, Cell> misfits = new EnumMap<>(DateOrder.class);

    /** For each pair of orders, the first cell that they read differently. */
    private final Map<Set<DateOrder>, Cell> differences = new LinkedHashMap<>();

    void add(String text, long line) {
        if (orders.isEmpty()) {
            return;
        }
        if (Moment.dependsOnOrder(text)) {
            addInEachOrder(new Cell(line, text));
            return;
        }
        Moment moment = Moment.parse(text, DateOrder.YMD);
        if (moment == null) {
            orders.clear();
        } else {
            addKind(moment, text, line);
        }
    }

    private void addKind(Moment moment, String text, long line) {
        if (kinds.add(moment.kind()) && firstOfAnotherKind == null && type() == null) {
            firstOfAnotherKind = new Cell(line, text);
        }
    }

    private void addInEachOrder(Cell cell) {
        Map<DateOrder, Moment> read = new EnumMap<>(DateOrder.class);
        for (DateOrder order : orders) {
            Moment moment = Moment.parse(cell.text(), order);
            if (moment == null) {
                misfits.put(order, cell);
                continue;
            }
            addKind(moment, cell.text(), cell.line());
            read.forEach((other, otherMoment) -> {
                if (!moment.equals(otherMoment)) {
                    differences.putIfAbsent(EnumSet.of(order, other), cell);
                }
            });
            read.put(order, moment);
        }
        orders.retainAll(read.keySet());
    }

    boolean fits() {
        return !orders.isEmpty();
    }

    Optional<DateOrder> provenOrder() {
        return Conventions.only(orders);
    }

    Reading reading(Name column, Conventions file) {
        Type type = type();
        if (type == null) {
            throw file.misfit(Objects.requireNonNull(firstOfAnotherKind), column);
        }
        DateOrder order = order(column, file);
        return new Reading(type, text -> {
            Moment moment = Moment.parse(text, order);
            return moment == null ? null : moment.as(type.kind());
        });
    }

    private @Nullable Type type() {
        if (kinds.equals(EnumSet.of(TypeKind.DATE, TypeKind.TIMESTAMP))) {
            return Type.TIMESTAMP;
        }
        return Stream.of(Type.DATE, Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ)
                .filter(type -> kinds.equals(EnumSet.of(type.kind())))
                .findFirst()
                .orElse(null);
    }

    private DateOrder order(Name column, Conventions file) {
        DateOrder given = file.options().dateOrder().orElse(null);
        Cell misfit = given == null ? null : misfits.get(given);
        if (given != null && misfit != null) {
            throw unsettled(misfit, "is no date under " + setting(given), column, file);
        }
        Optional<DateOrder> known = file.order().filter(orders::contains);
        if (known.isPresent()) {
            return known.get();
        }
        for (Map.Entry<Set<DateOrder>, Cell> difference : differences.entrySet()) {
            if (orders.containsAll(difference.getKey())) {
                throw unsettled(difference.getValue(), "could be more than one date", column, file);
            }
        }
        return orders.iterator().next();
    }

    private SourceException unsettled(Cell cell, String problem, Name column, Conventions file) {
        return file.faults()
                .at(
                        cell.line(),
                        cell.shownIn(column) + " " + problem,
                        orders.stream().map(MomentSurvey::setting).collect(Collectors.joining(" or "))
                                + Conventions.orAsText(column));
    }

    private static String setting(DateOrder order) {
        return "dates=" + order.name().toLowerCase(Locale.ROOT);
    }
}
