package com.darkcollective.relix.analysis.function.builtin;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.Name;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the built-in functions. A family is loaded only when a search reaches it, so the common ones come first. */
public final class Builtins {
    private Builtins() {}

    private static @Nullable Family family(int position) {
        return switch (position) {
            case 0 -> Aggregates.FAMILY;
            case 1 -> ConditionalFunctions.FAMILY;
            case 2 -> NumericFunctions.FAMILY;
            case 3 -> TextFunctions.FAMILY;
            case 4 -> WindowFunctions.FAMILY;
            case 5 -> DateFunctions.FAMILY;
            case 6 -> TextEditingFunctions.FAMILY;
            case 7 -> Statistics.FAMILY;
            case 8 -> RealFunctions.FAMILY;
            default -> null;
        };
    }

    public static @Nullable ScalarFunction scalar(Name name) {
        Family family = familyOf(name);
        return family == null ? null : family.scalars.get(name.folded());
    }

    public static @Nullable AggregateFunction aggregate(Name name) {
        Family family = familyOf(name);
        return family == null ? null : family.aggregates.get(name.folded());
    }

    public static List<Name> names() {
        List<Name> names = new ArrayList<>();
        Family family;
        for (int i = 0; (family = family(i)) != null; i++) {
            family.scalars.values().forEach(function -> names.add(function.name()));
            family.aggregates.values().forEach(function -> names.add(function.name()));
        }
        return names;
    }

    private static @Nullable Family familyOf(Name name) {
        for (int i = 0; ; i++) {
            Family family = family(i);
            if (family == null
                    || family.scalars.containsKey(name.folded())
                    || family.aggregates.containsKey(name.folded())) {
                return family;
            }
        }
    }
}
