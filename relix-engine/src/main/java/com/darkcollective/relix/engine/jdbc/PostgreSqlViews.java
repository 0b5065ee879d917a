package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredView;
import com.darkcollective.relix.sql.InputDialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's materialized views, and the relations whose rows none of them can stand for. */
final class PostgreSqlViews {
    /** A view that was never analyzed is taken to have a hundred rows to a page. */
    private static final String MATERIALIZED = """
            SELECT nspname, relname, pg_table_is_visible(c.oid), pg_get_viewdef(c.oid),
              CASE WHEN NOT relispopulated THEN 'it is not populated'
                WHEN NOT (has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')) THEN 'this role may not read it' END,
              CASE WHEN reltuples >= 0 THEN reltuples ELSE 100 * pg_relation_size(c.oid) / current_setting('block_size')::int END::bigint,
              (SELECT string_agg(attname, E'\\n' ORDER BY attnum) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0)
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind = 'm' ORDER BY 1, 2""";

    /** A plain view is read by its name, so its stored tree is searched for what a plan would otherwise show. */
    private static final String DEPENDS_ON_READER = """
            WITH RECURSIVE reached AS (
              SELECT ?::regclass::oid AS oid
              UNION SELECT refobjid FROM reached JOIN pg_class c USING (oid) JOIN pg_rewrite r ON ev_class = c.oid AND relkind = 'v'
                JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid AND refclassid = 'pg_class'::regclass)
            SELECT EXISTS (SELECT FROM reached JOIN pg_class c USING (oid) LEFT JOIN pg_rewrite ON ev_class = c.oid AND relkind = 'v'
              WHERE relrowsecurity OR ev_action::text ~ 'SQLVALUEFUNCTION|TABLESAMPLECLAUSE'
                OR EXISTS (SELECT FROM pg_options_to_table(reloptions) WHERE option_name = 'security_barrier' AND option_value ~* '^(t|y|on|1)')
                OR EXISTS (SELECT FROM regexp_matches(ev_action::text, ':(?:op)?funcid (\\d+)', 'g') m JOIN pg_proc p ON p.oid = m[1]::oid
                  WHERE provolatile = 'v' OR provolatile = 's' AND (pronargs = 0 OR pronamespace <> 'pg_catalog'::regnamespace
                    OR proname ~ '^(current_|has_|pg_|row_security_active|age$)')))""";

    /** A view reads with its owner's rights, and a foreign table through its owner's mapping. Both roles must get the same. */
    private static final String DEFINITION = """
            SELECT pg_get_viewdef(v.oid), relkind = 'v' AND has_table_privilege(v.oid, 'SELECT') AND NOT EXISTS (
              SELECT FROM pg_rewrite r JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid
                CROSS JOIN pg_identify_object(refclassid, refobjid, 0) used
                LEFT JOIN pg_class c ON refclassid = 'pg_class'::regclass AND c.oid = refobjid
              WHERE ev_class = v.oid AND (NOT has_schema_privilege(used.schema::regnamespace, 'USAGE')
                OR refclassid = 'pg_proc'::regclass AND NOT has_function_privilege(refobjid, 'EXECUTE')
                OR NOT (has_table_privilege(c.oid, 'SELECT') AND has_table_privilege(v.relowner, c.oid, 'SELECT')
                  AND (c.relkind = 'v' OR %s))))
            FROM pg_class v WHERE v.oid = ?::regclass AND relkind IN ('v', 'm')""".formatted(PostgreSqlVendor.ENFORCED);

    /** Each relation that a view reaches, and whether it may tell of any other: by a function, or as a system catalog. */
    private static final String REACHED = """
            WITH RECURSIVE reached AS (
              SELECT ?::regclass::oid AS oid
              UNION SELECT m[1]::oid FROM reached JOIN pg_rewrite ON ev_class = reached.oid AND ev_type = '1',
                regexp_matches(ev_action::text, ':relid (\\d+)', 'g') m)
            SELECT nspname, relname, pg_table_is_visible(c.oid), nspname ~ '^pg_|^information_schema$' OR EXISTS (
              SELECT FROM pg_rewrite, regexp_matches(ev_action::text, ':(?:(?:op)?funcid|aggfnoid|winfnoid) (\\d+)', 'g') m
                JOIN pg_proc p ON p.oid = m[1]::oid
              WHERE ev_class = c.oid AND ev_type = '1' AND provolatile <> 'i'
                AND (pronamespace <> 'pg_catalog'::regnamespace OR proname ~ '_to_xml|^(ts_stat|ts_rewrite|pg_read_|pg_stat_)'))
            FROM reached JOIN pg_class c USING (oid) JOIN pg_namespace n ON n.oid = relnamespace""";

    private PostgreSqlViews() {}

    /** Null for a relation that is no view. */
    static @Nullable StoredView describe(Link link, String relation, boolean dependsOnReader) {
        List<List<String>> found = link.lookUp(DEFINITION, relation);
        if (found.isEmpty()) {
            return null;
        }
        List<List<String>> reached = link.lookUp(REACHED, relation);
        boolean readsAnything = Lists.any(reached, row -> PostgreSqlVendor.isTrue(row.get(3)));
        return new StoredView(
                found.get(0).get(0),
                InputDialect.POSTGRESQL,
                PostgreSqlVendor.isTrue(found.get(0).get(1)) && !dependsOnReader && !readsAnything,
                readsAnything ? link.vendor().list(link) : Lists.map(reached, PostgreSqlViews::entry));
    }

    private static Store.Entry entry(List<String> row) {
        return new Store.Entry(row.get(0), PostgreSqlVendor.name(row.get(1)), PostgreSqlVendor.isTrue(row.get(2)));
    }

    /** Whether a relation is under row-level security, or is a view that reaches such, a barrier, the user or the time. */
    static boolean dependsOnReader(Link link, String relation) {
        return PostgreSqlVendor.isTrue(
                link.lookUp(DEPENDS_ON_READER, relation).get(0).get(0));
    }

    static List<Table> materialized(Database database, SymbolTable own) {
        List<Table> views = new ArrayList<>();
        for (List<String> row : database.withLink(link -> link.lookUp(MATERIALIZED))) {
            RelationName name = database.nameOf(entry(row));
            RelNode query = new StoredView(row.get(3), InputDialect.POSTGRESQL, false, null).read(own);
            if (query != null) {
                List<TableColumn> columns = row.get(6)
                        .lines()
                        .map(column -> new TableColumn(PostgreSqlVendor.name(column), Type.STRING, true))
                        .toList();
                Table view = new Table(name, columns, SourceLocation.NONE)
                        .materializing(query)
                        .withStatistics(TableStatistics.ofRows(Long.parseLong(row.get(5))));
                views.add(row.get(4).isEmpty() ? view : view.withDoubtedRows(row.get(4)));
            }
        }
        return views;
    }
}
