package com.darkcollective.relix.jdbc.wrapper;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Metadata or an array: it runs none of the application's SQL, but can lead to objects that do. */
final class WrappedPart<T> extends Wrapped<T> {
    private final WrappedConnection connection;

    WrappedPart(WrappedConnection connection, Class<T> type, T real) {
        super(type, real, connection.filtersRows);
        this.connection = connection;
    }

    @Override
    @Nullable
    Object answer(Call call) throws SQLException {
        return switch (call.name()) {
            case "getConnection" -> {
                call.on(real);
                yield connection.proxy;
            }
            // A tool that connected again by the real URL would have no filters.
            case "getURL" -> filtersRows ? null : call.on(real);
            default -> connection.wrap(call.on(real));
        };
    }
}
