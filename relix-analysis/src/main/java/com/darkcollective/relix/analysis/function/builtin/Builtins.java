package com.darkcollective.relix.analysis.function.builtin;

import com.darkcollective.relix.analysis.function.FunctionDefinition;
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
            case 5 -> DateFields.FAMILY;
            case 6 -> DateFunctions.FAMILY;
            case 7 -> TextEditingFunctions.FAMILY;
            case 8 -> Statistics.FAMILY;
            case 9 -> RealFunctions.FAMILY;
            default -> null;
        };
    }

    public static @Nullable FunctionDefinition<?> named(Name name) {
        FunctionDefinition<?> function = null;
        Family family;
        for (int i = 0; function == null && (family = family(i)) != null; i++) {
            function = family.named(name);
        }
        return function;
    }

    /** The first family that knows the name decides, so a dialect can give a function's name only to one of its family. */
    public static @Nullable FunctionDefinition<?> read(Name name, String dialect) {
        FunctionDefinition<?> function = null;
        Family family;
        for (int i = 0; function == null && (family = family(i)) != null; i++) {
            function = family.read(name, dialect);
        }
        return function;
    }

    public static List<FunctionDefinition<?>> all() {
        List<FunctionDefinition<?>> all = new ArrayList<>();
        Family family;
        for (int i = 0; (family = family(i)) != null; i++) {
            all.addAll(family.members());
        }
        return all;
    }
}
