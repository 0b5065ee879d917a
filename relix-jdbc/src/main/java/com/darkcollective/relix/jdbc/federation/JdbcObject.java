package com.darkcollective.relix.jdbc.federation;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Wrapper;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What stands behind one of JDBC's interfaces, most of whose hundreds of methods are for writing. A call goes to the
 * public method of the same signature. If there is none, it is refused by name.
 */
abstract class JdbcObject<T extends Wrapper> {
    private static final ClassValue<Map<Method, Optional<Method>>> TARGETS = new ClassValue<>() {
        @Override
        protected Map<Method, Optional<Method>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private static final Set<String> FOR_THE_CLOSED = Set.of("close", "isClosed", "isValid", "abort");

    private final Class<T> type;
    private final T facade;
    private final Map<Method, Optional<Method>> targets = TARGETS.get(getClass());

    JdbcObject(Class<T> type) {
        this.type = type;
        this.facade = type.cast(
                Proxy.newProxyInstance(JdbcObject.class.getClassLoader(), new Class<?>[] {type}, this::dispatch));
    }

    /** What the application is given. */
    final T facade() {
        return facade;
    }

    public boolean isClosed() {
        return false;
    }

    boolean isUsable() {
        return !isClosed();
    }

    public boolean isWrapperFor(Class<?> wanted) {
        return wanted.isInstance(facade);
    }

    public <W> W unwrap(Class<W> wanted) throws SQLException {
        if (!wanted.isInstance(facade)) {
            throw new SQLException("this is no " + wanted.getName(), "HY000");
        }
        return wanted.cast(facade);
    }

    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    public void clearWarnings() {}

    /** Answers a call for which there is no method. */
    @Nullable
    Object otherwise(Method method, @Nullable Object[] arguments) throws SQLException {
        throw Faults.unsupported(type.getSimpleName() + "." + method.getName());
    }

    private @Nullable Object dispatch(Object proxy, Method method, @Nullable Object @Nullable [] given)
            throws Throwable {
        @Nullable Object[] arguments = given == null ? new Object[0] : given;
        if (method.getDeclaringClass() == Object.class) {
            return switch (method.getName()) {
                case "equals" -> proxy == arguments[0];
                case "hashCode" -> System.identityHashCode(proxy);
                default -> "relix federation " + type.getSimpleName();
            };
        }
        if (!isUsable() && !FOR_THE_CLOSED.contains(method.getName())) {
            throw new SQLException(
                    "the " + type.getSimpleName() + " is closed", type == Connection.class ? "08003" : "55000");
        }
        Method target = targets.computeIfAbsent(method, this::target).orElse(null);
        if (target != null) {
            return call(target, arguments);
        }
        // The defaults for large counts throw what is no SQLException.
        return method.isDefault() && !method.getName().contains("Large")
                ? InvocationHandler.invokeDefault(proxy, method, arguments)
                : otherwise(method, arguments);
    }

    private Optional<Method> target(Method method) {
        try {
            return Optional.of(getClass().getMethod(method.getName(), method.getParameterTypes()));
        } catch (NoSuchMethodException none) {
            return Optional.empty();
        }
    }

    private @Nullable Object call(Method target, @Nullable Object[] arguments) throws Throwable {
        try {
            return target.invoke(this, arguments);
        } catch (InvocationTargetException e) {
            Throwable thrown = Objects.requireNonNull(e.getCause());
            throw thrown instanceof RuntimeException fault ? Faults.of(fault) : thrown;
        }
    }
}
