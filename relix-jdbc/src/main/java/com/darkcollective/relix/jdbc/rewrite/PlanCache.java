package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.jdbc.catalog.CatalogChanged;
import com.darkcollective.relix.jdbc.catalog.LiveCatalog;
import com.darkcollective.relix.jdbc.catalog.QueryCatalog;
import com.darkcollective.relix.jdbc.catalog.Stamps;
import com.darkcollective.relix.jdbc.catalog.Transaction;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One connection's use of the plans that all share. */
final class PlanCache {
    private record Scope(String url, List<String> rowFilters) {}

    /** Sessions that differ in their role or their search path each have plans of their own. */
    private record Key(String url, RewriteOptions options, Stamps.Session session, String sql, boolean prepared) {}

    private static final int MOST_CHARACTERS = 16_000_000;
    private static final int CHARACTERS_FOR_AN_ENTRY = 1_000;

    private static final Cache<Key, Plan> SHARED = Caffeine.newBuilder()
            .maximumWeight(MOST_CHARACTERS)
            .<Key, Plan>weigher(
                    (key, plan) -> CHARACTERS_FOR_AN_ENTRY + key.sql().length() + plan.weight())
            .expireAfterWrite(Duration.ofMinutes(10))
            .executor(Runnable::run)
            .build();

    private final String url;
    private final RewriteOptions options;
    private final LiveCatalog catalog;

    /** The session as it was last seen. It is only a guess, until a check confirms it. */
    private Stamps.Session assumed = Stamps.Session.UNKNOWN;

    PlanCache(Connection connection, String url, RewriteOptions options) {
        this.url = url;
        this.options = options;
        this.catalog = new LiveCatalog(
                connection,
                new Scope(url, options.rowFilters()),
                !options.rowFilters().isEmpty());
    }

    /** The plan that this text had when last it ran in such a session, with no check. */
    @Nullable
    Plan cached(String sql, boolean prepared) {
        return SHARED.getIfPresent(key(sql, prepared));
    }

    /**
     * The plan for a text, with no check unless the catalog had to be read.
     *
     * @throws CatalogChanged if that showed a change, so that it is worth asking again
     */
    Plan plan(Transaction transaction, String sql, boolean prepared) throws SQLException {
        if (assumed.equals(Stamps.Session.UNKNOWN)) {
            look(transaction, Set.of());
        }
        Plan plan = cached(sql, prepared);
        if (plan == null) {
            plan = assumed.isUsual()
                    ? make(transaction, sql, prepared)
                    : Plan.declined(Map.of(), Reason.UNCERTAIN, "a setting of the session changes how SQL is read");
            // No stamp would show that a table has come which the text names, so a refusal is not kept.
            if (plan.filtered() != null || options.rowFilters().isEmpty()) {
                keep(plan, sql, prepared);
            }
        }
        return plan;
    }

    private Plan make(Transaction transaction, String sql, boolean prepared) throws SQLException {
        if (assumed.keepsSnapshot() && options.rowFilters().isEmpty()) {
            return Plan.declined(Map.of(), Reason.UNCERTAIN, "");
        }
        try (QueryCatalog reading = catalog.read(transaction, assumed)) {
            Plan plan = new QueryPlanner(sql, prepared, options, reading).plan();
            reading.verify();
            return plan;
        } catch (CatalogChanged changed) {
            assumed = Stamps.Session.UNKNOWN;
            throw changed;
        } catch (RuntimeException | SQLException unverified) {
            catalog.forgetRoutines();
            throw unverified;
        }
    }

    /** Whether a plan that {@link #plan} has just given is right at this moment. If not, it will give another. */
    boolean confirm(Transaction transaction, Plan plan, String sql, boolean prepared) throws SQLException {
        Stamps.Session before = assumed;
        Stamps now = look(transaction, plan.premises().keySet());
        if (!now.session().equals(before)) {
            return false;
        }
        if (now.confirms(plan.premises())) {
            return true;
        }
        // An old snapshot is no evidence against what other connections know.
        if (now.isCurrent()) {
            catalog.revise(now);
            forget(plan, sql, prepared);
        }
        return false;
    }

    void expectSnapshot(boolean keepsSnapshot) {
        if (!assumed.equals(Stamps.Session.UNKNOWN)) {
            assumed = new Stamps.Session(assumed.stamp(), assumed.isUsual(), keepsSnapshot, false);
        }
    }

    void keep(Plan plan, String sql, boolean prepared) {
        SHARED.put(key(sql, prepared), plan);
    }

    void forget(Plan plan, String sql, boolean prepared) {
        SHARED.asMap().remove(key(sql, prepared), plan);
    }

    private Stamps look(Transaction transaction, Set<String> relations) throws SQLException {
        Stamps now = catalog.stamps(transaction, relations);
        if (!assumed.stamp().equals(now.session().stamp())) {
            catalog.forgetRoutines();
        }
        assumed = now.session();
        return now;
    }

    private Key key(String sql, boolean prepared) {
        return new Key(url, options, assumed, sql, prepared);
    }
}
