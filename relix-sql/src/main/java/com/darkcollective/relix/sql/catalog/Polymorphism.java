package com.darkcollective.relix.sql.catalog;

import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The types that the polymorphic parameters of one call stand for. Those of the family {@code anyelement} must agree
 * exactly, and those of {@code anycompatible} are brought to a common type.
 */
final class Polymorphism {
    private enum Shape {
        ELEMENT,
        NON_ARRAY,
        ENUM,
        ARRAY,
        RANGE,
        MULTIRANGE
    }

    private record Variable(Shape shape, boolean compatible) {}

    private static final Map<String, Variable> VARIABLES = Map.ofEntries(
            Map.entry("anyelement", new Variable(Shape.ELEMENT, false)),
            Map.entry("anynonarray", new Variable(Shape.NON_ARRAY, false)),
            Map.entry("anyenum", new Variable(Shape.ENUM, false)),
            Map.entry("anyarray", new Variable(Shape.ARRAY, false)),
            Map.entry("anyrange", new Variable(Shape.RANGE, false)),
            Map.entry("anymultirange", new Variable(Shape.MULTIRANGE, false)),
            Map.entry("anycompatible", new Variable(Shape.ELEMENT, true)),
            Map.entry("anycompatiblenonarray", new Variable(Shape.NON_ARRAY, true)),
            Map.entry("anycompatiblearray", new Variable(Shape.ARRAY, true)),
            Map.entry("anycompatiblerange", new Variable(Shape.RANGE, true)),
            Map.entry("anycompatiblemultirange", new Variable(Shape.MULTIRANGE, true)));

    private final TypeCatalog types;
    /** What the arguments say of each variable. */
    private final Map<Variable, Type> known = new HashMap<>();

    private Polymorphism(TypeCatalog types) {
        this.types = types;
    }

    private static @Nullable Variable variable(Type type) {
        return type.kind() == TypeKind.OTHER ? VARIABLES.get(type.resolvedName()) : null;
    }

    static boolean isVariable(Type type) {
        return variable(type) != null;
    }

    /** The type of each value that a variadic parameter gathers. */
    static Type gathered(Type parameter) {
        Variable variable = variable(parameter);
        if (variable != null) {
            return Type.named(variable.compatible() ? "anycompatible" : "anyelement");
        }
        return parameter.kind() == TypeKind.ARRAY ? parameter.element() : parameter;
    }

    /** Null if the arguments contradict each other, or a parameter's shape. */
    static @Nullable Polymorphism of(List<Type> parameters, List<Type> arguments, TypeCatalog types) {
        Polymorphism call = new Polymorphism(types);
        List<Type> compatible = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            Variable variable = variable(parameters.get(i));
            Type argument = arguments.get(i);
            if (variable == null || argument.equals(TypeCatalog.UNKNOWN)) {
                continue;
            }
            Type element = call.learn(variable, argument);
            if (element == null
                    || !(variable.compatible()
                            ? compatible.add(element)
                            : call.agrees(new Variable(Shape.ELEMENT, false), element))) {
                return null;
            }
        }
        Type common = types.common(compatible);
        if (common == null) {
            return null;
        }
        call.known.put(new Variable(Shape.ELEMENT, true), common);
        return Lists.all(parameters, call::fitsItsShape) ? call : null;
    }

    /** The element that an argument implies, or null if it has not the variable's shape. */
    private @Nullable Type learn(Variable variable, Type argument) {
        Type element = switch (variable.shape()) {
            case ELEMENT, NON_ARRAY, ENUM -> argument;
            case ARRAY -> variable.compatible() || agrees(variable, argument) ? types.elementOf(argument) : null;
            case RANGE ->
                types.category(argument) == 'R' && !isMultirange(argument) && agrees(variable, argument)
                        ? types.partOf(argument)
                        : null;
            case MULTIRANGE ->
                isMultirange(argument) && agrees(variable, argument)
                        ? learn(
                                new Variable(Shape.RANGE, variable.compatible()),
                                Objects.requireNonNull(types.partOf(argument)))
                        : null;
        };
        return element == null ? null : types.plain(element);
    }

    private boolean isMultirange(Type type) {
        Type part = types.category(type) == 'R' ? types.partOf(type) : null;
        return part != null && types.category(part) == 'R';
    }

    private boolean agrees(Variable variable, Type type) {
        Type earlier = known.putIfAbsent(variable, type);
        return earlier == null || earlier.equals(type);
    }

    private boolean fitsItsShape(Type parameter) {
        Variable variable = variable(parameter);
        if (variable == null) {
            return true;
        }
        Type element = known.get(new Variable(Shape.ELEMENT, variable.compatible()));
        return switch (variable.shape()) {
            case NON_ARRAY -> element == null || types.category(element) != 'A';
            case ENUM -> element != null && types.category(element) == 'E';
            case ELEMENT, ARRAY, RANGE, MULTIRANGE -> true;
        };
    }

    /** What a parameter or a result is in this call, or null if the arguments do not say. */
    @Nullable
    Type resolved(Type declared) {
        Variable variable = variable(declared);
        if (variable == null) {
            return declared.equals(TypeCatalog.RECORD) && !declared.fields().isEmpty()
                    ? Type.record(
                            declared.name(),
                            Lists.map(
                                    declared.fields(),
                                    field -> new Type.Field(
                                            field.name(),
                                            Objects.requireNonNullElse(resolved(field.type()), field.type()))))
                    : types.described(declared);
        }
        Type element = known.get(new Variable(Shape.ELEMENT, variable.compatible()));
        return switch (variable.shape()) {
            case ELEMENT, NON_ARRAY, ENUM -> element;
            case ARRAY -> element == null ? null : known.getOrDefault(variable, types.arrayOf(element));
            case RANGE -> known.get(variable);
            case MULTIRANGE ->
                known.containsKey(variable)
                        ? known.get(variable)
                        : multirange(known.get(new Variable(Shape.RANGE, variable.compatible())));
        };
    }

    private @Nullable Type multirange(@Nullable Type range) {
        if (range == null) {
            return null;
        }
        NativeType found = types.find(Type.named(TypeCatalog.multirangeOf(range.resolvedName())));
        return found == null ? null : found.type();
    }
}
