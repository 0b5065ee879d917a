package com.darkcollective.relix.release.api;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedTypeVariable;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes types with their nullness, in the same way on every JDK. */
final class TypeNames {
    private TypeNames() {}

    static String of(AnnotatedType type) {
        String nullable = type.isAnnotationPresent(Nullable.class) ? "@Nullable " : "";
        if (type instanceof AnnotatedArrayType array) {
            return of(array.getAnnotatedGenericComponentType()) + (nullable.isEmpty() ? "[]" : " @Nullable []");
        }
        if (type instanceof AnnotatedWildcardType wildcard) {
            String bound = wildcard.getAnnotatedLowerBounds().length > 0
                    ? " super " + of(wildcard.getAnnotatedLowerBounds()[0])
                    : " extends " + of(wildcard.getAnnotatedUpperBounds()[0]);
            return bound.equals(" extends Object") ? "?" : "?" + bound;
        }
        if (type instanceof AnnotatedTypeVariable) {
            return nullable + type.getType().getTypeName();
        }
        String name = erasure(type)
                .getCanonicalName()
                .replaceFirst("^(java\\.(lang|util)|com\\.darkcollective\\.relix[.a-z]*)\\.(?=[A-Z])", "");
        return nullable
                + name
                + (type instanceof AnnotatedParameterizedType generic
                        ? list(generic.getAnnotatedActualTypeArguments(), ", ", "<", ">")
                        : "");
    }

    static String variables(GenericDeclaration declaration) {
        return declaration.getTypeParameters().length == 0
                ? ""
                : Arrays.stream(declaration.getTypeParameters())
                        .map(variable ->
                                variable.getName() + list(variable.getAnnotatedBounds(), " & ", " extends ", ""))
                        .collect(joining(", ", "<", ">"));
    }

    static Class<?> erasure(AnnotatedType type) {
        return (Class<?>) (type.getType() instanceof ParameterizedType generic ? generic.getRawType() : type.getType());
    }

    private static String list(AnnotatedType[] types, String separator, String prefix, String suffix) {
        return Arrays.stream(types).map(TypeNames::of).collect(joining(separator, prefix, suffix));
    }
}
