package com.darkcollective.relix.release.api;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** States what compiled types promise, in such a way that each incompatible change takes a fact away. */
final class Signatures {
    private Signatures() {}

    /** The facts of these types, less the members that they have from a supertype. */
    static Listing declaredBy(Collection<Class<?>> types) {
        Listing listing = new Listing();
        for (Class<?> type : types) {
            Set<String> members = members(type);
            supertypes(type)
                    .map(TypeNames::erasure)
                    .filter(Signatures::isPublic)
                    .forEach(supertype -> members.removeAll(inheritable(supertype)));
            listing.add(type.getCanonicalName(), shape(type));
            listing.add(type.getCanonicalName(), members);
        }
        return listing;
    }

    /** With inherited members too, since a member may move up to a supertype. */
    static Listing offeredBy(Collection<Class<?>> types) {
        Listing listing = new Listing();
        for (Class<?> type : types) {
            listing.add(type.getCanonicalName(), shape(type));
            listing.add(type.getCanonicalName(), members(type));
        }
        return listing;
    }

    private static List<String> shape(Class<?> type) {
        List<String> facts = new ArrayList<>();
        facts.add("- is " + kind(type) + TypeNames.variables(type));
        supertypes(type)
                .filter(supertype -> isPromised(TypeNames.erasure(supertype)))
                .forEach(supertype -> facts.add("- extends " + TypeNames.of(supertype)));
        if (!type.isEnum() && comparesByValue(type)) {
            facts.add("- compares by value");
        }
        if (isOpen(type)) {
            // All in one fact, so that to add an abstract method is to take that fact away.
            facts.add(methods(type)
                    .filter(method -> Modifier.isAbstract(method.getModifiers()))
                    .map(method -> method.getName() + parameters(method))
                    .distinct()
                    .sorted()
                    .collect(joining(", ", "- can be extended by implementing {", "}")));
        }
        return facts;
    }

    private static boolean comparesByValue(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .anyMatch(method -> method.getName().equals("equals") && method.getDeclaringClass() != Object.class);
    }

    private static String kind(Class<?> type) {
        if (type.isRecord()) { // A record pattern lists every component.
            return Arrays.stream(type.getRecordComponents())
                    .map(component -> TypeNames.of(component.getAnnotatedType()) + " " + component.getName())
                    .collect(joining(", ", "a record (", ")"));
        }
        return type.isInterface() ? "an interface" : type.isEnum() ? "an enum" : "a class";
    }

    private static Set<String> members(Class<?> type) {
        Set<String> members = inheritable(type);
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (isUsable(constructor, type)) {
                members.add(access(constructor)
                        + (Modifier.isAbstract(type.getModifiers()) ? "super" : "new")
                        + parameters(constructor)
                        + exceptions(constructor));
            }
        }
        return members;
    }

    private static Set<String> inheritable(Class<?> type) {
        Set<String> members = new TreeSet<>();
        Stream.concat(Arrays.stream(type.getFields()), classes(type).flatMap(c -> Arrays.stream(c.getDeclaredFields())))
                .filter(field -> isUsable(field, type))
                .forEach(field -> members.add(describe(field)));
        methods(type)
                .filter(method -> !type.isEnum() || !isOfEveryEnum(method))
                .forEach(method -> members.add(describe(method, type)));
        return members;
    }

    private static String describe(Field field) {
        return field.isEnumConstant()
                ? field.getName()
                : access(field)
                        + field.getName() + ": " + (Modifier.isFinal(field.getModifiers()) ? "" : "assignable ")
                        + TypeNames.of(field.getAnnotatedType());
    }

    private static String describe(Method method, Class<?> type) {
        boolean fixed = isOpen(type) && Modifier.isFinal(method.getModifiers());
        return access(method) + (fixed ? "final " : "") + method.getName() + TypeNames.variables(method)
                + parameters(method) + ": " + TypeNames.of(method.getAnnotatedReturnType()) + exceptions(method);
    }

    private static Stream<Method> methods(Class<?> type) {
        Stream<Method> protectedOnes = classes(type)
                .flatMap(each -> Arrays.stream(each.getDeclaredMethods()))
                .filter(method -> Modifier.isProtected(method.getModifiers()));
        return Stream.concat(Arrays.stream(type.getMethods()), protectedOnes)
                .filter(method -> isUsable(method, type) && !isOfEveryObject(method))
                .filter(method -> Modifier.isAbstract(method.getModifiers())
                        || method.getDeclaringClass().getModule() != Object.class.getModule());
    }

    private static boolean isOfEveryObject(Method method) {
        return Arrays.stream(Object.class.getMethods())
                .anyMatch(common -> common.getName().equals(method.getName())
                        && Arrays.equals(common.getParameterTypes(), method.getParameterTypes()));
    }

    private static boolean isOfEveryEnum(Method method) {
        return Set.of("values", "valueOf").contains(method.getName());
    }

    private static String access(Member member) {
        return (Modifier.isProtected(member.getModifiers()) ? "protected " : "")
                + (Modifier.isStatic(member.getModifiers()) ? "static " : "");
    }

    private static String parameters(Executable executable) {
        String list = Arrays.stream(executable.getAnnotatedParameterTypes())
                .map(TypeNames::of)
                .collect(joining(", ", "(", ")"));
        return executable.isVarArgs() ? list.replaceFirst("\\[]\\)$", "...)") : list;
    }

    private static String exceptions(Executable executable) {
        return Arrays.stream(executable.getAnnotatedExceptionTypes())
                .map(exception -> " throws " + TypeNames.of(exception))
                .sorted()
                .collect(joining());
    }

    private static boolean isUsable(Member member, Class<?> type) {
        return !member.isSynthetic()
                && (Modifier.isPublic(member.getModifiers())
                        || (Modifier.isProtected(member.getModifiers()) && isOpen(type)));
    }

    /** Whether a user's class can extend or implement it. */
    private static boolean isOpen(Class<?> type) {
        return !type.isSealed()
                && !Modifier.isFinal(type.getModifiers())
                && (type.isInterface()
                        || Arrays.stream(type.getDeclaredConstructors())
                                .anyMatch(each -> (each.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0));
    }

    private static Stream<Class<?>> classes(Class<?> type) {
        return Stream.iterate(type, each -> each != null, Class::getSuperclass);
    }

    /** Of the JDK's types, only those that ours name: what they extend in turn differs between JDKs. */
    private static Stream<AnnotatedType> supertypes(Class<?> type) {
        return type.getModule().getName() != null && type.getModule().getName().startsWith("java.")
                ? Stream.empty()
                : Stream.concat(
                                Stream.ofNullable(type.getAnnotatedSuperclass()),
                                Stream.of(type.getAnnotatedInterfaces()))
                        .flatMap(direct -> Stream.concat(Stream.of(direct), supertypes(TypeNames.erasure(direct))));
    }

    private static boolean isPromised(Class<?> supertype) {
        return isPublic(supertype)
                && !Set.of(Object.class, Enum.class, Record.class).contains(supertype);
    }

    private static boolean isPublic(Class<?> type) {
        return Modifier.isPublic(type.getModifiers());
    }
}
