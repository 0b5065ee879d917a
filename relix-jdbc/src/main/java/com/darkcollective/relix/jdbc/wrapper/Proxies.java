package com.darkcollective.relix.jdbc.wrapper;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes proxies. Each statement and each result needs one, so their classes are looked up only once. */
final class Proxies {
    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            Set<Class<?>> interfaces = new LinkedHashSet<>();
            collectInterfaces(type, interfaces);
            Object sample = Proxy.newProxyInstance(
                    type.getClassLoader(), interfaces.toArray(Class<?>[]::new), (self, method, arguments) -> null);
            return sample.getClass().getConstructors()[0];
        }
    };

    private Proxies() {}

    /** A proxy with all of a type's public interfaces. */
    static Object create(Class<?> type, InvocationHandler handler) {
        try {
            return CONSTRUCTORS.get(type).newInstance(handler);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void collectInterfaces(@Nullable Class<?> type, Set<Class<?>> found) {
        if (type == null) {
            return;
        }
        if (type.isInterface()
                && Modifier.isPublic(type.getModifiers())
                && !type.isSealed()
                && type.getModule().isExported(type.getPackageName())) {
            found.add(type);
            return;
        }
        for (Class<?> implemented : type.getInterfaces()) {
            collectInterfaces(implemented, found);
        }
        collectInterfaces(type.getSuperclass(), found);
    }
}
