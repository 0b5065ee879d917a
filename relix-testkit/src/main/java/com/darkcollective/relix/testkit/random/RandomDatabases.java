package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.testkit.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills tables with a few rows, full of NULLs, zeros and duplicates, that keep every declared key and NOT NULL. */
public final class RandomDatabases {
    private final SymbolTable symbols;
    private final List<AstNode> nodes;
    private final List<Object> constants;

    private RandomDatabases(SymbolTable symbols, List<AstNode> nodes) {
        this.symbols = symbols;
        this.nodes = nodes;
        Set<Object> written = new LinkedHashSet<>();
        for (AstNode node : nodes) {
            if (node instanceof LiteralOperand literal && literal.value() != null) {
                written.add(literal.value());
            }
        }
        constants = written.stream()
                .flatMap(constant -> Samples.around(constant).stream())
                .toList();
    }

    public static RandomDatabases over(SymbolTable symbols) {
        return new RandomDatabases(symbols, List.of());
    }

    /** Also draws on the constants of a plan and their neighbours, so that its filters pass some rows and not others. */
    public RandomDatabases drawingOn(RelNode plan) {
        return new RandomDatabases(symbols, Lists.concat(nodes, Nodes.of(plan)));
    }

    /** The declarations, with new rows in every table. A seed always gives the same rows. */
    public SymbolTable generate(long seed) {
        Filler filler = new Filler(seed);
        List<Table> tables = new ArrayList<>();
        for (Declaration declaration : symbols.declarations()) {
            if (declaration instanceof Table table) {
                tables.add(filler.fill(table));
            }
        }
        return symbols.with(tables);
    }

    /** A value for each parameter of the bound plans that this draws on. */
    public List<@Nullable Object> parameters(long seed) {
        Filler filler = new Filler(seed);
        List<@Nullable Object> values = new ArrayList<>();
        for (AstNode node : nodes) {
            if (node instanceof ParameterOperand parameter) {
                while (values.size() < parameter.number()) {
                    values.add(null);
                }
                values.set(parameter.number() - 1, filler.value(parameter.type(), true));
            }
        }
        return values;
    }

    /** Makes one database. Most of its values come from a handful that all its columns share, so that joins match. */
    private final class Filler {
        private final Dice dice;
        private final int nullPercent;
        private final List<Object> favourites;
        private final Map<Type, List<List<Object>>> pools = new HashMap<>();

        Filler(long seed) {
            dice = new Dice(seed);
            nullPercent = dice.oneOf(0, 10, 20, 40);
            favourites = new ArrayList<>(dice.some(constants, 0, 6));
            Stream.of(Type.INTEGER, Type.STRING, Type.DATE)
                    .forEach(type -> favourites.addAll(dice.some(Samples.of(type), 1, 3)));
        }

        Table fill(Table table) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            Set<List<Object>> takenKeys = new HashSet<>();
            int wanted = dice.oneOf(0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6);
            for (int attempt = 0; attempt < 3 * wanted && rows.size() < wanted; attempt++) {
                List<@Nullable Object> row = !rows.isEmpty() && dice.chance(20) ? dice.pick(rows) : row(table);
                List<List<Object>> keys = keys(table, row);
                if (Collections.disjoint(takenKeys, keys)) {
                    takenKeys.addAll(keys);
                    rows.add(row);
                }
            }
            return table.withRows(rows);
        }

        private List<@Nullable Object> row(Table table) {
            List<@Nullable Object> row = new ArrayList<>();
            table.columns().forEach(column -> row.add(value(column.type(), column.nullable())));
            return row;
        }

        @Nullable
        Object value(Type type, boolean nullable) {
            List<Object> pool = pools.computeIfAbsent(type, this::pools).get(dice.chance(65) ? 0 : 1);
            return pool.isEmpty() || (nullable && dice.chance(nullPercent)) ? null : dice.pick(pool);
        }

        /** The likely values of a type, and all the possible ones. */
        private List<List<Object>> pools(Type type) {
            List<Object> likely = Samples.converted(favourites, type);
            List<Object> all = Lists.concat(Samples.of(type), Samples.converted(dice.some(constants, 12, 12), type));
            return List.of(likely.isEmpty() ? all : likely, all);
        }

        /** Each key in which a row has no NULL: its positions, then the row's values there. */
        private static List<List<Object>> keys(Table table, List<@Nullable Object> row) {
            List<List<Object>> keys = new ArrayList<>();
            for (List<Integer> positions : table.uniqueKeys()) {
                List<Object> key = new ArrayList<>(List.of(positions));
                for (int position : positions) {
                    Object value = row.get(position);
                    if (value != null) {
                        Type type = table.columns().get(position).type();
                        // Whatever a collation is, text that differs in more than case is taken to differ under it.
                        key.add(Values.key(
                                value,
                                type.kind() == TypeKind.STRING && !type.label().isEmpty()
                                        ? Type.collated("nocase")
                                        : type));
                    }
                }
                if (key.size() > positions.size()) {
                    keys.add(key);
                }
            }
            return keys;
        }
    }
}
