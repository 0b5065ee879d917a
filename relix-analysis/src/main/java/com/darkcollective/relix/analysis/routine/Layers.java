package com.darkcollective.relix.analysis.routine;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Later routines and types over earlier ones. */
record Layers(Routines earlier, Routines later) implements Routines {
    @Override
    public List<Routine> routines(String name) {
        return over(
                earlier.routines(name),
                later.routines(name),
                routine -> List.of(routine.schema(), Lists.map(routine.parameters(), Type.Field::type)));
    }

    @Override
    public List<NativeType> types(String name) {
        return over(earlier.types(name), later.types(name), NativeType::schema);
    }

    @Override
    public boolean castsImplicitly(Type from, Type to) {
        return later.castsImplicitly(from, to) || earlier.castsImplicitly(from, to);
    }

    private static <T> List<T> over(List<T> below, List<T> above, Function<T, Object> identity) {
        if (below.isEmpty() || above.isEmpty()) {
            return above.isEmpty() ? below : above;
        }
        Map<Object, T> visible = new LinkedHashMap<>();
        Lists.concat(below, above).forEach(each -> visible.put(identity.apply(each), each));
        return List.copyOf(visible.values());
    }
}
