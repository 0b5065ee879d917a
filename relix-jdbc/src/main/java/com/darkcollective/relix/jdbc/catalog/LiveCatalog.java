package com.darkcollective.relix.jdbc.catalog;

import com.darkcollective.relix.engine.jdbc.ConnectionSource;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.Link;
import com.darkcollective.relix.engine.jdbc.TimeZones;
import com.darkcollective.relix.sql.dialect.PostgreSqlProfile;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The catalog, as one connection sees it. A relation that any like connection has described is not described again. */
public final class LiveCatalog {
    private record Key(Object scope, String session, String relation) {}

    /** A stamp shows only a large change in a table's size, so statistics are also read anew from time to time. */
    private static final Cache<Key, RelationDescription> DESCRIPTIONS = Caffeine.newBuilder()
            .maximumWeight(50_000)
            .<Key, RelationDescription>weigher((key, each) ->
                    each.table().columns().size() + each.sharesRowsWith().size())
            .expireAfterWrite(Duration.ofMinutes(10))
            .executor(Runnable::run)
            .build();

    private final Object scope;
    private final boolean filtersRows;
    private final Link link;
    private final Database database;

    /** @param scope equal for the connections that may share what they know */
    public LiveCatalog(Connection connection, Object scope, boolean filtersRows) {
        this.scope = scope;
        this.filtersRows = filtersRows;
        ConnectionSource connections = ConnectionSource.over(PostgreSqlProfile.PROFILE, connection);
        Database source = new Database("database", "the catalog", connections, null, TimeZones.UTC);
        this.link = source.link();
        this.database = source.through(link);
    }

    /** How long a look-up waits for a lock. A query that can run as written does its own waiting, and can be cancelled. */
    Duration lockTimeout() {
        return filtersRows ? Duration.ofSeconds(10) : Duration.ofMillis(20);
    }

    /** The stamps of the session and of these relations, now. */
    public Stamps stamps(Transaction transaction, Collection<String> relations) throws SQLException {
        return Stamps.take(transaction, relations, filtersRows);
    }

    /** Starts to read for one query, in a session that was last seen like this. */
    public QueryCatalog read(Transaction transaction, Stamps.Session assumed) {
        return new QueryCatalog(this, database, link, transaction, assumed);
    }

    @Nullable
    RelationDescription describe(Transaction transaction, String session, String quoted) throws SQLException {
        Key key = new Key(scope, session, quoted);
        RelationDescription known = DESCRIPTIONS.getIfPresent(key);
        if (known == null) {
            known = new RelationDescriber(this, database, link, transaction).describe(quoted, session);
            if (known != null) {
                DESCRIPTIONS.put(key, known);
            }
        }
        return known;
    }

    /** Forgets the descriptions that these stamps show to be out of date. */
    public void revise(Stamps now) {
        for (String relation : now.relations().keySet()) {
            DESCRIPTIONS
                    .asMap()
                    .computeIfPresent(
                            new Key(scope, now.session().stamp(), relation),
                            (key, known) -> now.confirms(known.premises()) ? known : null);
        }
    }

    public void forgetRoutines() {
        database.forgetRoutines();
    }
}
