package com.darkcollective.relix.jdbc.catalog;

import com.darkcollective.relix.analysis.Catalog;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.catalog.StoredView;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.Link;
import com.darkcollective.relix.engine.jdbc.SqlText;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The relations that one query names, and the stamps under which they are as it was told. */
public final class QueryCatalog implements Catalog, AutoCloseable {
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    private final LiveCatalog catalog;
    private final Database database;
    private final Link link;
    private final Transaction transaction;
    private final Stamps.Session assumed;
    private final Map<String, String> premises = new HashMap<>();
    private final Map<RelationName, RelationDescription> descriptions = new HashMap<>();
    private final Map<String, List<Table>> spellings = new HashMap<>();
    private final Map<RelationName, Table> tables = new HashMap<>();
    private final Map<RelationName, Optional<RelNode>> definitions = new HashMap<>();
    private boolean isTorn;

    QueryCatalog(LiveCatalog catalog, Database database, Link link, Transaction transaction, Stamps.Session assumed) {
        this.catalog = catalog;
        this.database = database;
        this.link = link;
        this.transaction = transaction;
        this.assumed = assumed;
    }

    public SymbolTable symbols() {
        return SymbolTable.empty().with(this).with(routines());
    }

    public Routines routines() {
        return database.routines();
    }

    public Map<String, String> premises() {
        return Map.copyOf(premises);
    }

    /** Whether every relation that was named is {@linkplain RelationDescription#isPlain plain}. */
    public boolean isPlain() {
        return descriptions.values().stream().allMatch(RelationDescription::isPlain);
    }

    public boolean keepsSnapshot() {
        return assumed.keepsSnapshot();
    }

    /** Whether a table is one of those found here, and so no system catalog. */
    public boolean holds(Table table) {
        return descriptions.containsKey(table.name());
    }

    /** The name of a table with its schema, so that no new namesake can take its place. */
    public RelationName qualified(RelationName table) {
        return Objects.requireNonNull(descriptions.get(table)).qualified();
    }

    /** The server resolves the name, so that its search path and its temporary tables count. */
    @Override
    public List<Table> find(RelationName name) {
        Name schema = name.schema();
        return spellings.computeIfAbsent(
                (schema == null ? "" : quoted(schema) + ".") + quoted(name.name()), this::find);
    }

    private List<Table> find(String quoted) {
        RelationDescription found;
        try {
            found = catalog.describe(transaction, assumed.stamp(), quoted);
        } catch (SQLException e) {
            throw new LookUpFailure(e);
        }
        if (found == null) {
            return List.of();
        }
        Table table = found.table();
        found.premises().forEach((relation, stamp) -> {
            String earlier = premises.putIfAbsent(relation, stamp);
            isTorn |= earlier != null && !earlier.equals(stamp);
        });
        descriptions.putIfAbsent(table.name(), found);
        return List.of(tables.computeIfAbsent(
                table.name(),
                name -> assumed.trustsConstraints(found.isPartitioned()) ? table : table.withUnenforcedConstraints()));
    }

    /** PostgreSQL folds only the letters of ASCII. */
    private static String quoted(Name name) {
        return SqlText.quoted(
                name.isQuoted()
                        ? name.text()
                        : CAPITAL.matcher(name.text())
                                .replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT)));
    }

    @Override
    public List<Name> names() {
        return List.of();
    }

    @Override
    public @Nullable RelNode definitionOf(Table table, Planner target) {
        RelationDescription found = descriptions.get(table.name());
        StoredView view = found == null ? null : found.view();
        if (view == null || !view.isTransparent()) {
            return null;
        }
        return definitions
                .computeIfAbsent(
                        table.name(),
                        name -> Optional.ofNullable(view.read(symbols()))
                                .filter(query -> StoredView.hasColumns(query, table)))
                .orElse(null);
    }

    @Override
    public List<RelationName> relationsUnder(Table table) {
        RelationDescription found = descriptions.get(table.name());
        return found == null ? List.of() : found.sharesRowsWith();
    }

    /**
     * Makes sure that all that was read is of one state of the catalog.
     *
     * @throws CatalogChanged if it is not
     */
    public void verify() throws SQLException {
        if (isTorn || link.isConnected()) {
            Stamps now = catalog.stamps(transaction, premises.keySet());
            if (isTorn || !now.isCurrent() || !now.session().stamp().equals(assumed.stamp())) {
                catalog.revise(now);
                throw new CatalogChanged();
            }
        }
    }

    /** Gives the connection back as it was, with none of the locks and settings of the look-ups. */
    @Override
    public void close() {
        link.disconnect();
    }
}
