package com.darkcollective.relix.jdbc.wrapper;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A call that the application made, which can be made on any object of its kind. */
final class Call {
    private static final @Nullable Object[] NO_ARGUMENTS = {};

    private final Method method;
    private final @Nullable Object[] arguments;

    Call(Method method, @Nullable Object @Nullable [] arguments) {
        this.method = method;
        this.arguments = arguments == null ? NO_ARGUMENTS : arguments;
    }

    String name() {
        return method.getName();
    }

    Class<?> declarer() {
        return method.getDeclaringClass();
    }

    int arity() {
        return arguments.length;
    }

    @Nullable
    Object argument(int position) {
        return arguments[position];
    }

    /** The text of a call whose first parameter is SQL. */
    @Nullable
    String sql() {
        return arity() > 0 && arguments[0] instanceof String sql ? sql : null;
    }

    Call with(int position, @Nullable Object argument) {
        @Nullable Object[] changed = arguments.clone();
        changed[position] = argument;
        return new Call(method, changed);
    }

    /** Makes the call, and throws what the target throws. */
    @Nullable
    Object on(Object target) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            if (e.getCause() instanceof Error failure) {
                throw failure;
            }
            throw new UndeclaredThrowableException(e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
