package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.jdbc.PostgreSqlVendor.isTrue;
import static com.darkcollective.relix.engine.jdbc.PostgreSqlVendor.name;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.InputDialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The indexes, foreign keys and statistics of one table, from PostgreSQL's catalog. */
record PostgreSqlFacts(Link link, String relation) {
    /**
     * The statements that would make the indexes, and the CHECK constraints that bind every row. An index is not unique
     * over a scan that has the rows of heirs too, nor while its check is deferred.
     */
    private static final String INDEXES = """
            (SELECT CASE WHEN indimmediate AND %1$s THEN definition ELSE regexp_replace(definition, '^CREATE UNIQUE', 'CREATE') END
            FROM pg_index JOIN pg_class c ON c.oid = indrelid, pg_get_indexdef(indexrelid) definition
            WHERE indrelid = ?::regclass AND indisvalid AND NOT (
              indexrelid::text = ANY (string_to_array(?, ','))
              AND EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype IN ('p', 'u')))
            ORDER BY indexrelid)
            UNION ALL SELECT format('ALTER TABLE %%I.%%I ADD %%s', nspname, relname, pg_get_constraintdef(k.oid))
            FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace
            WHERE conrelid = ?::regclass AND contype = 'c' AND %1$s""".formatted(PostgreSqlVendor.ENFORCED);

    /**
     * Triggers enforce a foreign key, and can be disabled. It does not bind the heirs of its table, and a policy may hide the
     * parent's row. One that refers to a partitioned table has a copy for each partition, which is left out.
     */
    private static final String FOREIGN_KEYS = """
            SELECT k.oid, conname, own.attname, theirs.attname, nspname, parent.relname, pg_table_is_visible(parent.oid),
              convalidated, condeferrable,
              %s AND NOT parent.relrowsecurity AND coalesce(to_jsonb(k) ->> 'conenforced', 'true')::boolean AND NOT EXISTS (
                SELECT FROM pg_trigger JOIN pg_constraint part ON part.oid = tgconstraint
                WHERE k.oid IN (part.oid, part.conparentid) AND tgenabled NOT IN ('O', 'A'))
            FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid
              JOIN pg_class parent ON parent.oid = confrelid JOIN pg_namespace n ON n.oid = parent.relnamespace
              CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY pair(here, there, place)
              JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = here
              JOIN pg_attribute theirs ON theirs.attrelid = confrelid AND theirs.attnum = there
            WHERE conrelid = ?::regclass AND contype = 'f'
              AND NOT EXISTS (SELECT FROM pg_constraint whole WHERE whole.oid = k.conparentid AND whole.conrelid = k.conrelid)
            ORDER BY k.oid, place""".formatted(PostgreSqlVendor.ENFORCED);

    /**
     * A row for each column, then one for each common value and each bound. A table under row-level security gives no
     * values, not even to its owner, since statistics are handed on.
     */
    private static final String COLUMNS = """
            WITH s AS MATERIALIZED (
              SELECT DISTINCT ON (attnum) attnum, s.*, NOT relrowsecurity AND typdelim = ',' AS shown
              FROM pg_class c JOIN pg_attribute a ON attrelid = c.oid JOIN pg_type t ON t.oid = atttypid
                JOIN pg_stats s ON s.attname = a.attname
              WHERE c.oid = ?::regclass AND schemaname = ? AND tablename = ? ORDER BY attnum, inherited DESC)
            SELECT attname, part.* FROM s, LATERAL (
              SELECT 'column' AS kind, n_distinct::text AS value, null_frac AS share, 0 AS place
              UNION ALL SELECT 'common', * FROM unnest(CASE WHEN shown THEN most_common_vals::text END::text[], CASE WHEN shown THEN most_common_freqs END) WITH ORDINALITY
              UNION ALL SELECT 'bound', bound, 0, place
                FROM unnest(CASE WHEN shown THEN histogram_bounds::text END::text[]) WITH ORDINALITY b(bound, place)) part
            ORDER BY attnum, place""";

    /** The planner takes a table that was never analyzed to have ten pages at least. This is the share of them that it has. */
    private static final String FILLED = """
            SELECT CASE WHEN relkind IN ('r', 'm') AND reltuples < 0 AND NOT relhassubclass
              THEN least(1, pg_relation_size(oid) / current_setting('block_size')::float / 10) ELSE 1 END
            FROM pg_class WHERE oid = ?::regclass""";

    /** Partitions and heirs have indexes of their own, and a policy may pick rows through any. */
    private static final String PLAIN = """
            SELECT relkind IN ('r', 'm') AND NOT relhassubclass AND NOT relrowsecurity FROM pg_class WHERE oid = ?::regclass""";

    private static final Pattern ESTIMATE = Pattern.compile(" rows=(\\d{1,18})");

    /** The least share of a column's values that a histogram can be drawn from. */
    private static final double NEARLY_ALL = 0.9;

    /** Leaves out the indexes of these constraints, which the table's keys stand for. */
    void addIndexes(TableDescription table, List<String> keys) {
        table.indexDialect = InputDialect.POSTGRESQL;
        link.lookUp(INDEXES, relation, String.join(",", keys), relation)
                .forEach(row -> table.indexStatements.add(row.get(0)));
        table.listsEveryIndex = isTrue(link.lookUp(PLAIN, relation).get(0).get(0));
    }

    void addForeignKeys(TableDescription table) {
        for (List<List<String>> pairs : TableDescription.grouped(link.lookUp(FOREIGN_KEYS, relation))) {
            List<String> key = pairs.get(0);
            table.references.add(new TableDescription.Reference(
                    new Store.Entry(key.get(4), name(key.get(5)), isTrue(key.get(6))),
                    parent -> ForeignKey.of(
                                    Lists.map(pairs, pair -> name(pair.get(2))),
                                    parent,
                                    Lists.map(pairs, pair -> name(pair.get(3))))
                            .withName(name(key.get(1)))
                            .withValidated(isTrue(key.get(7)))
                            .withDeferrable(isTrue(key.get(8)))
                            .withEnforced(isTrue(key.get(9)))));
        }
    }

    /** The planner's count is reltuples, scaled to the table's present size and summed over its partitions. */
    TableStatistics statistics(Store.Entry entry, List<TableColumn> columns) {
        Matcher estimate = ESTIMATE.matcher(plan());
        if (!estimate.find()) {
            return TableStatistics.UNKNOWN;
        }
        long rows = Math.round(Long.parseLong(estimate.group(1))
                * Double.parseDouble(link.lookUp(FILLED, relation).get(0).get(0)));
        Map<Name, Type> types = new HashMap<>();
        columns.forEach(column -> types.put(column.name(), column.type()));
        Map<Name, ColumnStatistics> measured = new LinkedHashMap<>();
        for (List<List<String>> parts : TableDescription.grouped(link.lookUp(
                COLUMNS,
                relation,
                Objects.requireNonNull(entry.schema()),
                entry.name().text()))) {
            Name column = name(parts.get(0).get(0));
            Type type = types.get(column);
            if (type != null) {
                measured.put(column, column(parts, type, rows));
            }
        }
        return TableStatistics.of(OptionalLong.of(rows), measured);
    }

    /** Empty if a view or a policy cannot be planned here, as when it reads a setting that only the application makes. */
    private String plan() {
        try {
            return link.lookUpValue("EXPLAIN SELECT FROM " + relation);
        } catch (SourceException unplannable) {
            link.checkNotStopped();
            return "";
        }
    }

    /** A negative n_distinct is a share of the rows. PostgreSQL's histogram is of the values that are not common. */
    private static ColumnStatistics column(List<List<String>> parts, Type type, long rows) {
        double distinct = Double.parseDouble(parts.get(0).get(2));
        double nulls = Math.min(1, Double.parseDouble(parts.get(0).get(3)));
        double rest = 1 - nulls;
        Distribution values = new Distribution(type);
        List<String> bounds = new ArrayList<>();
        for (List<String> part : parts) {
            if (part.get(1).equals("common")) {
                double share = Double.parseDouble(part.get(3));
                values.addCommon(part.get(2), share);
                rest -= share;
            } else if (part.get(1).equals("bound")) {
                bounds.add(part.get(2));
            }
        }
        values.addBuckets(bounds, Math.max(0, rest));
        ColumnStatistics column = ColumnStatistics.UNKNOWN.withNulls(nulls).withCommon(values.common());
        if (distinct != 0) {
            column = column.withDistinct(Math.round(distinct < 0 ? -distinct * rows : distinct));
        }
        return bounds.isEmpty() && rest > (1 - NEARLY_ALL) * (1 - nulls)
                ? column
                : column.withHistogram(values.histogram());
    }
}
