package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values that each column can draw on. Each pool is worked out once, for all the databases of a search. */
final class Pools {
    private static final int MOST_CANDIDATES = 60;

    private final Clues clues;
    private final Map<Type, List<Object>> general = new HashMap<>();
    private final Map<Slot, List<Object>> near = new HashMap<>();
    private final Map<Clues.Family, List<Object>> passing = new HashMap<>();

    Pools(Clues clues) {
        this.clues = clues;
    }

    /** The everyday values of a type, and those constants of the queries that it can hold. */
    List<Object> general(Type type) {
        return general.computeIfAbsent(
                type,
                key -> type.isOpaque()
                        ? Samples.of(type)
                        : Stream.of(
                                        Samples.of(type),
                                        clues.scans == 0 ? List.of() : Samples.awkward(type),
                                        distinct(clues.constants, type))
                                .flatMap(List::stream)
                                .toList());
    }

    /** The values around the constants that a column, or one that it meets, is tested against. */
    List<Object> near(Slot slot) {
        return near.computeIfAbsent(slot, key -> distinct(clues.familyOf(slot).constants, slot.type()));
    }

    /** The values that pass the most filters on the columns of a family, or none if it has no filters. */
    List<Object> passing(Clues.Family family) {
        return passing.computeIfAbsent(family, key -> {
            List<Operand> filters = family.members.stream()
                    .flatMap(member -> clues.filters.getOrDefault(member, List.of()).stream())
                    .limit(MOST_CANDIDATES)
                    .toList();
            if (filters.isEmpty()) {
                return List.of();
            }
            Slot first = family.members.get(0);
            TreeMap<Long, List<Object>> byScore = Stream.concat(near(first).stream(), Samples.of(first.type()).stream())
                    .limit(MOST_CANDIDATES)
                    .collect(Collectors.groupingBy(
                            value -> filters.stream()
                                    .filter(filter -> passes(value, filter))
                                    .count(),
                            TreeMap::new,
                            Collectors.toList()));
            return byScore.isEmpty() ? List.of() : byScore.lastEntry().getValue();
        });
    }

    private boolean passes(Object value, Operand filter) {
        Type type = FreeColumns.of(filter).iterator().next().type();
        return Samples.convert(value, type)
                .map(converted -> {
                    Substitution constant = reference -> new LiteralOperand(converted, type, reference.location());
                    return Boolean.TRUE.equals(clues.valueOf(constant.in(filter)));
                })
                .orElse(false);
    }

    private static List<Object> distinct(Set<Object> values, Type type) {
        return List.copyOf(new LinkedHashSet<>(Samples.converted(List.copyOf(values), type)));
    }
}
