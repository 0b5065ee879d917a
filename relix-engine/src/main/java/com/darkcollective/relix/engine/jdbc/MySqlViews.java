package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredView;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tables that a view of MySQL or MariaDB may read, so that it cannot bypass a row filter. relix does not read their
 * SQL, but they store a definition in one form, with each table after FROM or JOIN. In any doubt, it reads every table.
 */
final class MySqlViews {
    /** It is empty for a user who lacks SHOW VIEW. */
    private static final String DEFINITION =
            "SELECT view_definition FROM information_schema.views WHERE table_schema = ? AND table_name = ?";

    private static final String NAME = "`((?:[^`]|``)++)`";

    /** What follows is only looked at, so that a match inside a string cannot swallow a real one. */
    private static final Pattern RELATION = Pattern.compile(
            "(?i)(?:\\bfrom|join)[ (]++(?=(?:(select|with|lateral)[ (]|" + NAME + "(?:\\." + NAME + "(\\.)?)?)?)");

    private static final Pattern CALL = Pattern.compile("`\\(");

    private final Link link;
    private final List<Store.Entry> listed;
    private final Set<Store.Entry> reached = new LinkedHashSet<>();

    private MySqlViews(Link link) {
        this.link = link;
        this.listed = link.vendor().list(link);
    }

    /** A view, or a table of an engine that shows the rows of others. */
    static StoredView describe(Link link, Store.Entry view) {
        MySqlViews views = new MySqlViews(link);
        return views.follow(view) ? new StoredView("", null, false, List.copyOf(views.reached)) : StoredView.UNSEEN;
    }

    /** Whether all that it reads has been found. */
    private boolean follow(Store.Entry view) {
        List<List<String>> rows = new MySqlFacts(link, view).about(DEFINITION);
        String definition = rows.isEmpty() ? "" : rows.get(0).get(0);
        if (definition.isEmpty() || CALL.matcher(definition).find()) {
            return false;
        }
        for (Matcher found = RELATION.matcher(definition); found.find(); ) {
            boolean isQueryOrColumn = found.group(1) != null || found.group(4) != null;
            if (!isQueryOrColumn && !follow(found, view, definition)) {
                return false;
            }
        }
        return true;
    }

    private boolean follow(Matcher name, Store.Entry view, String definition) {
        if (name.group(2) == null) {
            return false;
        }
        boolean qualified = name.group(3) != null;
        Name schema = qualified ? unquoted(name.group(2)) : Name.of(Objects.requireNonNull(view.schema()));
        Name table = unquoted(name.group(qualified ? 3 : 2));
        List<Store.Entry> namesakes = listed.stream()
                .filter(entry ->
                        entry.name().matches(table) && schema.matches(Name.of(Objects.requireNonNull(entry.schema()))))
                .toList();
        boolean isKnown = qualified
                ? Lists.any(
                        namesakes,
                        entry -> entry.name().equals(table) && schema.text().equals(entry.schema()))
                : namesAWithQuery(table, definition);
        return isKnown
                && Lists.all(
                        namesakes,
                        entry -> !reached.add(entry) || new MySqlFacts(link, entry).holdsItsRows() || follow(entry));
    }

    private static boolean namesAWithQuery(Name name, String definition) {
        return Pattern.compile("(?i)[ ,`]" + Pattern.quote(name.text()) + "`? as \\(")
                .matcher(definition)
                .find();
    }

    private static Name unquoted(String name) {
        return Name.of(name.replace("``", "`"));
    }
}
