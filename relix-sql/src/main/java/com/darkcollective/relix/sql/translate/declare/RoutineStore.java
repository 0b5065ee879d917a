package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.catalog.ImplicitCast;
import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The routines, types and casts as a schema's statements have left them. Nothing changes once those are all read. */
final class RoutineStore implements Routines {
    private final Routines given;

    /** All that a name stands for, once a statement has touched it. Those of the extensions are apart. */
    private final Map<String, List<Routine>> routines = new HashMap<>();

    private final Map<String, List<NativeType>> types = new HashMap<>();
    private final Map<ImplicitCast, Boolean> casts = new HashMap<>();
    private final Map<String, Routines> extensions = new LinkedHashMap<>();
    private Routines installed = Routines.NONE;

    /** The names of the operators and aggregates that the functions of each name compute. */
    private final Map<String, Set<String>> supported = new HashMap<>();

    RoutineStore(Routines given) {
        this.given = given;
    }

    /** What queries look in. Where nothing was declared, that is what was given. */
    Routines result() {
        return routines.isEmpty() && types.isEmpty() && casts.isEmpty() && extensions.isEmpty() ? given : this;
    }

    @Override
    public List<Routine> routines(String name) {
        List<Routine> own = declared(name);
        List<Routine> added = installed.routines(name);
        return added.isEmpty() ? own : Lists.concat(without(added, each -> Lists.any(own, same(each))), own);
    }

    @Override
    public List<NativeType> types(String name) {
        List<NativeType> own = declaredTypes(name);
        return Lists.concat(without(installed.types(name), each -> Lists.any(own, same(each))), own);
    }

    @Override
    public boolean castsImplicitly(Type from, Type to) {
        Boolean own = casts.get(new ImplicitCast(from, to));
        return own != null ? own : installed.castsImplicitly(from, to) || given.castsImplicitly(from, to);
    }

    List<Routine> declared(String name) {
        List<Routine> own = routines.get(name);
        return own != null ? own : given.routines(name);
    }

    private List<NativeType> declaredTypes(String name) {
        List<NativeType> own = types.get(name);
        return own != null ? own : given.types(name);
    }

    List<Routine> allRoutines() {
        return routines.values().stream().flatMap(List::stream).toList();
    }

    List<NativeType> allTypes() {
        return types.values().stream().flatMap(List::stream).toList();
    }

    void put(Routine routine) {
        routines.put(routine.name(), Lists.concat(without(declared(routine.name()), same(routine)), List.of(routine)));
    }

    void remove(Routine routine) {
        routines.put(routine.name(), without(declared(routine.name()), same(routine)));
    }

    void put(NativeType type) {
        types.put(type.name(), Lists.concat(without(declaredTypes(type.name()), same(type)), List.of(type)));
    }

    void remove(NativeType type) {
        types.put(type.name(), without(declaredTypes(type.name()), same(type)));
    }

    void putCast(Type from, Type to, boolean implicit) {
        casts.put(new ImplicitCast(from, to), implicit);
    }

    void supports(String function, String dependent) {
        supported.computeIfAbsent(function, key -> new LinkedHashSet<>()).add(dependent);
    }

    Set<String> supportedBy(String function) {
        return supported.getOrDefault(function, Set.of());
    }

    boolean hasExtension(String name) {
        return extensions.containsKey(name);
    }

    /** Installs an extension or, with null, removes it. */
    void putExtension(String name, @Nullable Routines facts) {
        extensions.compute(name, (key, earlier) -> facts);
        installed = extensions.values().stream().reduce(Routines.NONE, Routines::with);
    }

    /** Changes a type wherever a routine, a cast or another type has it. */
    void retype(UnaryOperator<Type> change) {
        routines.replaceAll((name, overloads) -> Lists.map(
                overloads,
                each -> new Routine(
                        each.kind(),
                        each.schema(),
                        name,
                        Retyping.fields(each.parameters(), change),
                        each.optional(),
                        change.apply(each.result()),
                        each.column(),
                        each.traits())));
        types.replaceAll((name, namesakes) -> Lists.map(
                namesakes,
                each -> new NativeType(
                        each.schema(),
                        name,
                        change.apply(each.type()),
                        each.category(),
                        each.preferred(),
                        each.part() == null ? null : change.apply(each.part()))));
        Map<ImplicitCast, Boolean> before = new HashMap<>(casts);
        casts.clear();
        before.forEach((cast, implicit) -> putCast(change.apply(cast.from()), change.apply(cast.to()), implicit));
    }

    static List<Type> signature(Routine routine) {
        return Lists.map(routine.parameters(), Type.Field::type);
    }

    private static java.util.function.Predicate<Routine> same(Routine routine) {
        return other ->
                other.schema().equals(routine.schema()) && signature(other).equals(signature(routine));
    }

    private static java.util.function.Predicate<NativeType> same(NativeType type) {
        return other -> other.schema().equals(type.schema());
    }

    private static <T> List<T> without(List<T> items, java.util.function.Predicate<T> unwanted) {
        return items.stream().filter(unwanted.negate()).toList();
    }
}
