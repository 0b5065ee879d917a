package com.darkcollective.relix.jdbc.wrapper;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What stands behind the proxy for one object of the real driver. The proxy has that object's public interfaces, so a
 * cast to {@code PGConnection} still works. Under row filters it has only JDBC's, and never gives the object away.
 */
abstract class Wrapped<T> implements InvocationHandler {
    final T real;
    final boolean filtersRows;

    /** What the application holds. */
    final T proxy;

    Wrapped(Class<? extends T> type, T real, boolean filtersRows) {
        this.real = real;
        this.filtersRows = filtersRows;
        this.proxy = type.cast(Proxies.create(filtersRows ? type : real.getClass(), this));
    }

    /** Answers any call but those of {@link Object} and {@link java.sql.Wrapper}. */
    abstract @Nullable Object answer(Call call) throws SQLException;

    /** From now on the application can use the real object unseen. */
    void exposed() {}

    @Override
    public @Nullable Object invoke(Object self, Method method, @Nullable Object @Nullable [] arguments)
            throws SQLException {
        Call call = new Call(method, arguments);
        return switch (call.name()) {
            case "equals" -> self == call.argument(0);
            case "hashCode" -> System.identityHashCode(self);
            case "toString" -> real.toString();
            case "isWrapperFor" -> filtersRows ? isStandardFace(call.argument(0)) : call.on(real);
            case "unwrap" -> unwrap(call);
            default -> answer(call);
        };
    }

    private @Nullable Object unwrap(Call call) throws SQLException {
        if (isStandardFace(call.argument(0))) {
            return proxy;
        }
        if (filtersRows) {
            throw refusal("the driver's own objects");
        }
        Object unwrapped = call.on(real);
        exposed();
        return unwrapped;
    }

    private boolean isStandardFace(@Nullable Object asked) {
        return asked instanceof Class<?> type
                && type.isInstance(proxy)
                && (filtersRows || type.getModule().equals(Connection.class.getModule()));
    }

    static SQLException refusal(String what) {
        ExecutionLog.refused(what);
        return new SQLException("a connection with row filters does not give " + what, "42501");
    }

    /** The real object, if this is the proxy for one. */
    static @Nullable Object bare(@Nullable Object value) {
        return value instanceof Proxy && Proxy.getInvocationHandler(value) instanceof Wrapped<?> wrapped
                ? wrapped.real
                : value;
    }
}
