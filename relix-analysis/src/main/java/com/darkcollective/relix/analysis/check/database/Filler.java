package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes one database. Columns that meet share a few favourite values, so that joins match. Some databases are aimed:
 * most of their values pass the queries' filters, so that rows get through, and the rest probe the edges.
 */
final class Filler {
    private static final List<Integer> SIZES = List.of(0, 1, 2, 2, 3, 3, 4, 4, 5, 6);

    private static final int MOST_MENDS = 30;

    private final Integrity integrity;
    private final Clues clues;
    private final Pools pools;
    private final SplittableRandom random;
    private final int nullPercent;
    private final int aimedPercent;
    private final Map<Type, List<Object>> shared = new HashMap<>();
    private final Map<Clues.Family, List<Object>> favourites = new HashMap<>();
    private final Set<Object> everywhere = new LinkedHashSet<>();
    private int fresh;

    Filler(Clues clues, Pools pools, long seed, boolean aimed) {
        this.integrity = clues.integrity;
        this.clues = clues;
        this.pools = pools;
        this.random = new SplittableRandom(seed);
        this.nullPercent = pick(List.of(0, 10, 20, 30, 50));
        // With many columns to get right, only a few can be left to chance.
        int sparing = 100 - Math.max(1, 100 / (2 + clues.filters.size() + 2 * clues.scans));
        this.aimedPercent = aimed ? sparing : pick(List.of(0, 0, 0, 50, sparing));
        for (Type type : List.of(Type.INTEGER, Type.STRING, Type.DATE)) {
            everywhere.addAll(some(random.nextBoolean() ? Samples.of(type) : pools.general(type), 3));
        }
    }

    <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private List<Object> some(List<Object> values, int most) {
        List<Object> chosen = new ArrayList<>();
        for (int count = values.isEmpty() ? 0 : random.nextInt(1, most + 1); count > 0; count--) {
            chosen.add(pick(values));
        }
        return chosen;
    }

    /** A number of rows. As the scale falls from 1 to 0, it is ever more likely to be one. */
    int size(double scale) {
        return (int) Math.floor(1 + (pick(SIZES) - 1) * scale + random.nextDouble());
    }

    /** Adds the next table to a database. A reference to itself, or to a later one, is left to {@link #closed}. */
    void fill(List<Table> database, int size) {
        int index = database.size();
        Table table = integrity.tables.get(index);
        // An empty parent empties all that is below it.
        int wanted = size == 0 && integrity.isReferenced(index) && chance(70) ? 1 : size;
        RowConstraints constraints = integrity.constraints.get(index);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Set<List<?>> taken = new HashSet<>();
        for (int attempt = 0; attempt < 3 * wanted && rows.size() < wanted; attempt++) {
            List<@Nullable Object> row = !rows.isEmpty() && chance(20) ? new ArrayList<>(pick(rows)) : row(table);
            if (!(mend(index, row, database) && constraints.take(row, taken))) {
                // A row that is like another but for its key.
                for (List<Integer> key : constraints.keyColumns()) {
                    int position = pick(key);
                    Type type = table.columns().get(position).type();
                    if (row.get(position) != null) {
                        Samples.numbered(++fresh, type).ifPresent(value -> row.set(position, value));
                    }
                }
                if (!(mend(index, row, database) && constraints.take(row, taken))) {
                    continue;
                }
            }
            rows.add(row);
        }
        database.add(table.withRows(rows));
    }

    /** Changes a row until it has its parents and passes its CHECKs, and says whether it came to that. */
    private boolean mend(int index, List<@Nullable Object> row, List<Table> database) {
        Table table = integrity.tables.get(index);
        RowConstraints constraints = integrity.constraints.get(index);
        List<Link> links = integrity.links.get(index).stream()
                .filter(link -> link.parent() < database.size())
                .toList();
        for (int attempt = 0; attempt < MOST_MENDS; attempt++) {
            for (int i = 0; i < row.size(); i++) {
                row.set(i, constraints.cut(i, row.get(i)));
            }
            for (Link link : links) {
                List<List<@Nullable Object>> parents =
                        database.get(link.parent()).rows();
                if (!link.holds(row, parents)) {
                    link.point(row, parents.isEmpty() ? null : pick(parents));
                }
            }
            List<Integer> broken = constraints.broken(row);
            // Two keys may share a column.
            if (broken == null
                    && Lists.all(
                            links,
                            link -> link.holds(row, database.get(link.parent()).rows()))) {
                return true;
            }
            if (broken != null && !broken.isEmpty()) {
                Slot slot = Slot.of(table, pick(broken));
                List<Object> values =
                        pools.near(slot).isEmpty() || chance(30) ? pools.general(slot.type()) : pools.near(slot);
                boolean absent = values.isEmpty()
                        || (table.columns().get(slot.position()).nullable() && chance(10));
                row.set(slot.position(), absent ? null : pick(values));
            }
        }
        return false;
    }

    /** The database, once the rows of the tables that are in a cycle have their parents too. */
    List<Table> closed(List<Table> database) {
        for (int i = 0; i < database.size(); i++) {
            int index = i;
            if (Lists.any(integrity.links.get(i), link -> link.parent() >= index)) {
                Set<List<?>> taken = new HashSet<>();
                List<List<@Nullable Object>> rows = Lists.map(database.get(i).rows(), ArrayList::new);
                rows.removeIf(row -> !(mend(index, row, database)
                        && integrity.constraints.get(index).take(row, taken)));
                database.set(i, database.get(i).withRows(rows));
            }
        }
        return integrity.cascaded(database);
    }

    /** Makes some columns of the last table, which are in no key, differ from row to row. */
    void vary(List<Table> database) {
        int index = database.size() - 1;
        for (int column = 0; column < database.get(index).columns().size(); column++) {
            Table table = database.get(index);
            int position = column;
            if (chance(35)
                    && table.uniqueKeys().stream().noneMatch(key -> key.contains(position))
                    && !Lists.any(
                            integrity.links.get(index),
                            link -> Lists.any(link.columns(), slot -> slot.position() == position))) {
                List<List<@Nullable Object>> rows = Lists.map(table.rows(), ArrayList::new);
                for (int i = 0; i < rows.size(); i++) {
                    List<@Nullable Object> row = rows.get(i);
                    Samples.numbered(i + 1, table.columns().get(position).type())
                            .ifPresent(value -> row.set(position, value));
                }
                if (integrity.constraints.get(index).hold(rows)) {
                    database.set(index, table.withRows(rows));
                }
            }
        }
    }

    private List<@Nullable Object> row(Table table) {
        List<@Nullable Object> row = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            row.add(value(Slot.of(table, row.size()), column.nullable()));
        }
        return row;
    }

    @Nullable
    Object value(Slot slot, boolean nullable) {
        List<Object> general = pools.general(slot.type());
        boolean aimed = chance(aimedPercent);
        if (general.isEmpty() || (nullable && !aimed && chance(nullPercent))) {
            return null;
        }
        if (aimed || chance(65)) {
            Clues.Family family = clues.familyOf(slot);
            if (aimed && family.members.size() == 1 && !pools.passing(family).isEmpty() && chance(50)) {
                return pick(pools.passing(family)); // Two scans of one table may ask for different values.
            }
            List<Object> liked = favourites.computeIfAbsent(family, this::favourites);
            if (!liked.isEmpty()) {
                Object value = aimed ? liked.get(0) : pick(liked);
                boolean fits = family.members.get(0).type().equals(slot.type());
                return fits ? value : Samples.convert(value, slot.type()).orElseGet(() -> pick(general));
            }
        }
        return pick(pools.near(slot).isEmpty() || chance(40) ? general : pools.near(slot));
    }

    /** The first is the one that an aimed value takes. */
    private List<Object> favourites(Clues.Family family) {
        Slot first = family.members.get(0);
        List<Object> liked = new ArrayList<>(aimedPercent > 0 ? some(pools.passing(family), 2) : List.of());
        liked.addAll(chance(70) ? some(pools.near(first), 2) : List.of());
        liked.addAll(shared.computeIfAbsent(
                first.type(), type -> type.isOpaque() ? List.of() : Samples.converted(List.copyOf(everywhere), type)));
        return liked.isEmpty() ? some(pools.general(first.type()), 2) : liked;
    }
}
