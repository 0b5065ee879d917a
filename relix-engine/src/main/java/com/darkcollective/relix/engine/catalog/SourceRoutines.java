package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.dialect.PostgreSqlAdditions;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The routines and types that the sources have added. A source in which no table has been looked for is asked only for
 * a name that is neither built in nor found in the others, so that it is not opened without need.
 */
final class SourceRoutines implements Routines {
    private final List<Store> stores;
    private final Predicate<Store> isOpen;

    SourceRoutines(List<Store> stores, Predicate<Store> isOpen) {
        this.stores = stores;
        this.isOpen = isOpen;
    }

    @Override
    public List<Routine> routines(String name) {
        return lookUp(routines -> routines.routines(name));
    }

    @Override
    public List<NativeType> types(String name) {
        return lookUp(routines -> routines.types(name));
    }

    @Override
    public boolean castsImplicitly(Type from, Type to) {
        return Lists.any(stores, store -> isOpen.test(store) && store.routines().castsImplicitly(from, to));
    }

    private <T> List<T> lookUp(Function<Routines, List<T>> ask) {
        List<T> found = ask.apply(of(isOpen));
        return found.isEmpty() && ask.apply(PostgreSqlAdditions.BUILT_IN).isEmpty()
                ? ask.apply(of(store -> true))
                : found;
    }

    private Routines of(Predicate<Store> chosen) {
        return stores.stream().filter(chosen).map(Store::routines).reduce(Routines.NONE, Routines::with);
    }
}
