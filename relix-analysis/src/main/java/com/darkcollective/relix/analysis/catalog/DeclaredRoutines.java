package com.darkcollective.relix.analysis.catalog;

import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The routines, types and casts that a schema, or a program, declares. */
public final class DeclaredRoutines implements Routines {
    /** A conversion that the engine makes without being asked. */
    public record ImplicitCast(Type from, Type to) {}

    private final Map<String, List<Routine>> routines;
    private final Map<String, List<NativeType>> types;
    private final Set<ImplicitCast> casts;

    public DeclaredRoutines(
            Collection<Routine> routines, Collection<NativeType> types, Collection<ImplicitCast> casts) {
        this.routines =
                routines.stream().collect(Collectors.groupingBy(Routine::name, Collectors.toUnmodifiableList()));
        this.types = types.stream().collect(Collectors.groupingBy(NativeType::name, Collectors.toUnmodifiableList()));
        this.casts = Set.copyOf(casts);
    }

    @Override
    public List<Routine> routines(String name) {
        return routines.getOrDefault(name, List.of());
    }

    @Override
    public List<NativeType> types(String name) {
        return types.getOrDefault(name, List.of());
    }

    @Override
    public boolean castsImplicitly(Type from, Type to) {
        return casts.contains(new ImplicitCast(from, to));
    }
}
