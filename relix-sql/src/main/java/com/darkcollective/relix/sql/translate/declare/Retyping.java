package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A change to a type, which reaches the arrays, records and domains that are made of it. */
record Retyping(UnaryOperator<Type> change) implements UnaryOperator<Type> {
    static Retyping of(Type before, Type after) {
        return new Retyping(type -> type.equals(before) ? after : type);
    }

    static List<Type.Field> fields(List<Type.Field> fields, UnaryOperator<Type> change) {
        return Lists.map(fields, field -> new Type.Field(field.name(), change.apply(field.type())));
    }

    /** Gives the very type that it was given if no part of that changes. */
    @Override
    @SuppressWarnings("ReferenceEquality") // Types of one name are equal, whatever their structure.
    public Type apply(Type type) {
        Type changed = change.apply(type);
        if (changed != type) {
            return changed;
        }
        List<Type> parts = switch (type.kind()) {
            case ARRAY -> List.of(type.element());
            case DOMAIN -> List.of(type.base());
            default -> Lists.map(type.fields(), Type.Field::type);
        };
        List<Type> after = Lists.map(parts, this);
        if (IntStream.range(0, parts.size()).allMatch(i -> after.get(i) == parts.get(i))) {
            return type;
        }
        return switch (type.kind()) {
            case ARRAY -> Type.array(after.get(0));
            case DOMAIN -> Type.domain(type.name(), after.get(0));
            default ->
                Type.record(
                        type.name(),
                        Lists.zip(type.fields(), after, (field, part) -> new Type.Field(field.name(), part)));
        };
    }

    @SuppressWarnings("ReferenceEquality")
    boolean changes(Type type) {
        return apply(type) != type;
    }
}
