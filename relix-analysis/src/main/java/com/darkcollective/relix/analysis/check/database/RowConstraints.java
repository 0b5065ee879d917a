package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the rows of one table must keep, whatever the other tables hold: sizes, CHECKs, keys and unique indexes. */
final class RowConstraints {
    private static final Pattern SIZE = Pattern.compile("\\((\\d{1,9})\\)");

    private record Unique(List<RowFunction> keys, @Nullable RowFunction condition) {}

    /** The expressions of the CHECKs and of the unique indexes. */
    final List<RowFunction> expressions = new ArrayList<>();

    /** Whether a row was let in although the evaluator could not test it. */
    boolean guessed;

    private final Table table;
    private final List<RowFunction> checks;
    private final List<Unique> indexes = new ArrayList<>();
    private final List<Integer> sizes;

    RowConstraints(Table table) {
        this.table = table;
        this.sizes = Lists.map(table.columns(), column -> size(column.type()));
        this.checks = table.checks().stream()
                .filter(Check::isTrusted)
                .map(check -> function(check.condition()))
                .toList();
        for (Index index : table.indexes()) {
            if (index.isUnique()) {
                indexes.add(new Unique(
                        Lists.map(index.keys(), key -> function(key.value())),
                        index.condition() == null ? null : function(index.condition())));
            }
        }
    }

    private RowFunction function(Operand expression) {
        RowFunction function = new RowFunction(table, expression);
        expressions.add(function);
        return function;
    }

    /** The length of a VARCHAR, or the digits of a second. */
    private static int size(Type type) {
        Matcher size =
                SIZE.matcher(String.valueOf((type.kind() == TypeKind.DOMAIN ? type.base() : type).declaration()));
        return size.find() && type.kind() != TypeKind.ARRAY ? Integer.parseInt(size.group(1)) : Integer.MAX_VALUE;
    }

    /** A value, cut to the declared size of its column. */
    @Nullable
    Object cut(int column, @Nullable Object value) {
        int size = sizes.get(column);
        if (value instanceof String text && text.codePointCount(0, text.length()) > size) {
            return text.substring(0, text.offsetByCodePoints(0, size));
        }
        return size == 0 && value instanceof Temporal time ? time.with(ChronoField.NANO_OF_SECOND, 0) : value;
    }

    /** The columns of a constraint that a row breaks by itself, or null if there is none. */
    @Nullable
    List<Integer> broken(List<@Nullable Object> row) {
        for (int i = 0; i < row.size(); i++) {
            if (row.get(i) == null
                    ? !table.columns().get(i).nullable()
                    : !Objects.equals(cut(i, row.get(i)), row.get(i))) {
                return List.of(i);
            }
        }
        for (RowFunction expression : expressions) {
            Object value = expression.of(row);
            guessed |= value == RowFunction.NoValue.UNKNOWN;
            if (value == RowFunction.NoValue.FAILS || (Boolean.FALSE.equals(value) && checks.contains(expression))) {
                return expression.columns;
            }
        }
        return null;
    }

    /** The sets of columns that may make a row clash with another. */
    List<List<Integer>> keyColumns() {
        return Lists.concat(
                table.uniqueKeys(),
                indexes.stream()
                        .map(index -> index.keys.stream()
                                .flatMap(key -> key.columns.stream())
                                .toList())
                        .filter(columns -> !columns.isEmpty())
                        .toList());
    }

    boolean hold(List<List<@Nullable Object>> rows) {
        Set<List<?>> taken = new HashSet<>();
        return Lists.all(rows, row -> broken(row) == null && take(row, taken));
    }

    /** Takes the keys of a row, unless one is taken already. A key with a NULL in it clashes with nothing. */
    boolean take(List<@Nullable Object> row, Set<List<?>> taken) {
        List<List<?>> keys = new ArrayList<>();
        for (List<Integer> positions : table.uniqueKeys()) {
            List<@Nullable Object> values = new ArrayList<>();
            for (int position : positions) {
                Object value = row.get(position);
                values.add(
                        value == null
                                ? null
                                : key(value, table.columns().get(position).type()));
            }
            if (!values.contains(null)) {
                keys.add(List.of(positions, values));
            }
        }
        for (Unique index : indexes) {
            Object included = index.condition == null ? true : index.condition.of(row);
            List<@Nullable Object> values = new ArrayList<>();
            index.keys.forEach(key -> values.add(key.of(row)));
            if (included != null && !included.equals(false) && !values.contains(null)) {
                keys.add(List.of(index, values));
            }
        }
        boolean free = Collections.disjoint(taken, keys);
        if (free) {
            taken.addAll(keys);
        }
        return free;
    }

    /** Whatever a collation is, text that differs in more than case is taken to differ under it. */
    static Object key(Object value, Type type) {
        return Values.key(
                value, type.kind() == TypeKind.STRING && !type.collation().isEmpty() ? Type.collated("nocase") : type);
    }
}
