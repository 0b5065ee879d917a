package com.darkcollective.relix.jdbc.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the catalog is like at one moment, for one session.
 *
 * <p>A stamp is a digest of the versions of the catalog's rows. A change gives a row a new version, and to change it
 * back gives another. So what has the same stamp before and after a query was the same while it ran.
 *
 * @param relations the stamp of each relation that was asked for, by its quoted name or by its OID
 * @param isCurrent false if this snapshot shows rows of the catalog that have been replaced since. The server itself
 *     always goes by the latest.
 */
public record Stamps(Session session, Map<String, String> relations, boolean isCurrent) {
    /**
     * What a plan rests on besides its relations.
     *
     * @param stamp stands for the server, the role, the search path, and what users have added to the language
     * @param isUsual whether the settings are those under which text means what relix takes it to
     * @param keepsSnapshot whether its transaction is REPEATABLE READ or SERIALIZABLE. No stamp then shows an overload
     *     that is newer than the snapshot, though the server would call it.
     * @param hasWritten whether it is such a transaction, and has written
     */
    public record Session(String stamp, boolean isUsual, boolean keepsSnapshot, boolean hasWritten) {
        public static final Session UNKNOWN = new Session("", false, false, false);

        /**
         * An old snapshot may show a row of the transaction's own beside one with that key which another has deleted. It
         * may also show a new partition's rows as they were before they were made to fit.
         */
        boolean trustsConstraints(boolean isPartitioned) {
            return !keepsSnapshot || !(hasWritten || isPartitioned);
        }
    }

    /** An xmax is that of a transaction which deleted the row, or tried to. age() gives it its epoch. */
    private static final String DIGEST = """
            SELECT count(*) || ' ' || coalesce(sum(hashtextextended(xmin || ' ' || ctid, 0)), 0) AS digest,
              bool_or(CASE WHEN keeps_snapshot AND age(xmax) <= oldest_age
                THEN txid_status(oldest + oldest_age - age(xmax)) = 'committed' END) IS TRUE AS replaced""";

    /** What came with the server has an OID below 16384. */
    private static final String QUERY = """
            WITH here AS (
              SELECT current_setting('transaction_isolation') IN ('repeatable read', 'serializable') AS keeps_snapshot,
                oldest, age((oldest %% 4294967296)::text::xid) AS oldest_age
              FROM txid_snapshot_xmin(txid_current_snapshot()) oldest)
            SELECT NULL, concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), current_database(), current_user,
                current_schemas(false), pg_my_temp_schema(), digest), replaced,
              current_setting('standard_conforming_strings')::bool AND current_setting('array_nulls')::bool
                AND NOT current_setting('transform_null_equals')::bool AND current_setting('IntervalStyle') = 'postgres'
                AND current_setting('extra_float_digits')::int > 0 AND current_setting('server_encoding') = 'UTF8'
                AND coalesce(array_position(current_schemas(false), 'pg_catalog'), 1) = 1,
              keeps_snapshot, keeps_snapshot AND txid_current_if_assigned() IS NOT NULL
            FROM here, LATERAL (%1$s FROM (
              SELECT xmin, xmax, ctid FROM pg_proc WHERE oid >= 16384
              UNION ALL SELECT xmin, xmax, ctid FROM pg_operator WHERE oid >= 16384
              UNION ALL SELECT xmin, xmax, ctid FROM pg_cast WHERE oid >= 16384
              UNION ALL SELECT xmin, xmax, ctid FROM pg_type WHERE oid >= 16384 AND typtype IN ('d', 'e', 'r')
              UNION ALL SELECT xmin, xmax, ctid FROM pg_enum
              UNION ALL SELECT xmin, xmax, ctid FROM pg_auth_members
              UNION ALL SELECT xmin, xmax, ctid FROM pg_inherits WHERE ?) versions) added
            UNION ALL
            SELECT name, concat_ws(' ', id, facts, digest), replaced OR id IS NOT NULL AND facts IS NULL, NULL, NULL, NULL
            FROM here, unnest(?::text[]) name,
              LATERAL (SELECT CASE WHEN name LIKE '"%%' THEN to_regclass(name)::oid ELSE name::oid END AS id OFFSET 0) found
              LEFT JOIN LATERAL (
                SELECT relnamespace, concat_ws(' ', pg_table_is_visible(id), has_table_privilege(id, 'SELECT'),
                  has_schema_privilege(relnamespace, 'USAGE'), relhassubclass, round(ln(reltuples::float8 + 2))) AS facts
                FROM pg_class WHERE oid = id OFFSET 0) class ON true,
              LATERAL (%1$s FROM (
                SELECT xmin, xmax, ctid FROM pg_class WHERE oid = id
                UNION ALL SELECT xmin, xmax, ctid FROM pg_namespace WHERE oid = relnamespace
                UNION ALL SELECT xmin, xmax, ctid FROM pg_attribute WHERE attrelid = id AND attnum > 0
                UNION ALL SELECT xmin, xmax, ctid FROM pg_constraint WHERE conrelid = id
                UNION ALL SELECT xmin, xmax, ctid FROM pg_index WHERE indrelid = id
                UNION ALL SELECT xmin, xmax, ctid FROM pg_rewrite WHERE ev_class = id
                UNION ALL SELECT xmin, xmax, ctid FROM pg_inherits WHERE inhparent = id) versions) declared""".formatted(DIGEST);

    /**
     * Takes no lock on any of the relations, and so never waits.
     *
     * @param withLineage whether the session's stamp should also stand for which table inherits from which
     */
    static Stamps take(Transaction transaction, Collection<String> relations, boolean withLineage) throws SQLException {
        return transaction.lookUp(QUERY, List.of(withLineage, relations.toArray(String[]::new)), Stamps::read);
    }

    private static Stamps read(ResultSet rows) throws SQLException {
        Map<String, String> relations = new HashMap<>();
        Session session = Session.UNKNOWN;
        boolean isCurrent = true;
        while (rows.next()) {
            String name = rows.getString(1);
            isCurrent &= !rows.getBoolean(3);
            if (name == null) {
                session = new Session(rows.getString(2), rows.getBoolean(4), rows.getBoolean(5), rows.getBoolean(6));
            } else {
                relations.put(name, rows.getString(2));
            }
        }
        return new Stamps(session, relations, isCurrent);
    }

    /** Whether each of these relations has that stamp still. */
    public boolean confirms(Map<String, String> premises) {
        return isCurrent && relations.entrySet().containsAll(premises.entrySet());
    }
}
