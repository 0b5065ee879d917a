package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.util.ArrayList;
import java.util.List;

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

    private PostgreSqlViews() {}

    /** Whether a relation is under row-level security, or is a view that reaches such, a barrier, the user or the time. */
    static boolean dependsOnReader(Database database, String relation) {
        return PostgreSqlVendor.isTrue(
                database.lookUp(DEPENDS_ON_READER, relation).get(0).get(0));
    }

    static List<Table> materialized(Database database, SymbolTable own) {
        List<Table> views = new ArrayList<>();
        for (List<String> row : database.aside(other -> other.lookUp(MATERIALIZED))) {
            RelationName name = database.nameOf(new Store.Entry(
                    row.get(0), PostgreSqlVendor.name(row.get(1)), PostgreSqlVendor.isTrue(row.get(2))));
            try {
                RelNode query = Sql.reader(InputDialect.POSTGRESQL).readQuery(row.get(3), own);
                List<TableColumn> columns = row.get(6)
                        .lines()
                        .map(column -> new TableColumn(PostgreSqlVendor.name(column), Type.STRING, true))
                        .toList();
                Table view = new Table(name, columns, SourceLocation.NONE)
                        .materializing(Trees.rewrite(query, PostgreSqlViews::qualified))
                        .withStatistics(TableStatistics.ofRows(Long.parseLong(row.get(5))));
                views.add(row.get(4).isEmpty() ? view : view.withDoubtedRows(row.get(4)));
            } catch (RelixException unreadable) {
                // Its SQL, or a table that it reads, is closed to relix. It answers only the queries that name it.
            }
        }
        return views;
    }

    /** Another source, or a script, may have a table of the name that the database printed. */
    private static RelNode qualified(RelNode node) {
        return node instanceof RelationNode scan
                ? new RelationNode(
                                scan.table().name(),
                                scan.alias(),
                                scan.table(),
                                scan.declaredColumns(),
                                scan.isNarrowed(),
                                scan.location())
                        .withOptions(scan.options())
                : node;
    }
}
