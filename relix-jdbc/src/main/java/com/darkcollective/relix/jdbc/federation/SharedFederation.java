package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.jdbc.federation.config.Configuration;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The federation of all open connections with the same sources: one set of pools, and one description of each table. */
final class SharedFederation {
    private static final Map<Object, SharedFederation> OPEN = new HashMap<>();

    private final Object identity;
    private final Federation federation;
    private int users;

    private SharedFederation(Configuration configuration) throws SQLException {
        this.identity = configuration.identity();
        this.federation = configuration.open();
    }

    static SharedFederation acquire(Configuration configuration) throws SQLException {
        synchronized (OPEN) {
            SharedFederation shared = OPEN.get(configuration.identity());
            if (shared == null) {
                shared = new SharedFederation(configuration);
                OPEN.put(shared.identity, shared);
            }
            shared.users++;
            return shared;
        }
    }

    Federation federation() {
        return federation;
    }

    void release() {
        synchronized (OPEN) {
            if (--users > 0) {
                return;
            }
            OPEN.remove(identity);
        }
        federation.close();
    }
}
