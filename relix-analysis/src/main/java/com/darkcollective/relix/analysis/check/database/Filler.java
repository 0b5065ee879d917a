package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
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

    Table fill(Table table, int wanted) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        TakenKeys keys = new TakenKeys(table);
        for (int attempt = 0; attempt < 3 * wanted && rows.size() < wanted; attempt++) {
            List<@Nullable Object> row = !rows.isEmpty() && chance(20) ? new ArrayList<>(pick(rows)) : row(table);
            if (!keys.add(row)) {
                // A row that is like another but for its key.
                for (List<Integer> key : table.uniqueKeys()) {
                    int position = pick(key);
                    Type type = table.columns().get(position).type();
                    if (row.get(position) != null) {
                        Samples.numbered(++fresh, type).ifPresent(value -> row.set(position, value));
                    }
                }
                if (!keys.add(row)) {
                    continue;
                }
            }
            rows.add(row);
        }
        return table.withRows(rows);
    }

    /** The table with some columns that are in no key made to differ from row to row. */
    Table varied(Table table) {
        List<List<@Nullable Object>> rows = Lists.map(table.rows(), ArrayList::new);
        for (int column = 0; column < table.columns().size(); column++) {
            int position = column;
            if (chance(35) && table.uniqueKeys().stream().noneMatch(key -> key.contains(position))) {
                for (int i = 0; i < rows.size(); i++) {
                    List<@Nullable Object> row = rows.get(i);
                    Samples.numbered(i + 1, table.columns().get(position).type())
                            .ifPresent(value -> row.set(position, value));
                }
            }
        }
        return table.withRows(rows);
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
