package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import com.darkcollective.relix.sql.syntax.GroupBy;
import com.darkcollective.relix.sql.syntax.OrderKey;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.SelectItem;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a very wide table that a SELECT can read. Scanning only those keeps many scans of it linear. */
public final class NamedColumns {
    private static final int WIDE = 256;

    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private final QueryExpr.Select select;
    private final List<OrderKey> order;
    private final Set<Name> names = new HashSet<>();
    private boolean surveyed;
    private boolean readsUnnamed;

    public NamedColumns(QueryExpr.Select select, List<OrderKey> order) {
        this.select = select;
        this.order = order;
    }

    /** The columns to scan, in the table's order. A grouping may depend on a key, and a range's bare name is its whole row. */
    List<TableColumn> of(Table table, Name range) {
        if (table.columns().size() <= WIDE || select.groupBy() != GroupBy.NONE) {
            return table.columns();
        }
        if (!surveyed) {
            survey();
        }
        return readsUnnamed || Lists.any(List.copyOf(names), range::matches)
                ? table.columns()
                : names.stream()
                        .map(table::positionOf)
                        .filter(position -> position >= 0)
                        .distinct()
                        .sorted()
                        .map(table.columns()::get)
                        .toList();
    }

    /** Syntax is records and lists of them, so no form needs a case of its own here. */
    private void survey() {
        surveyed = true;
        Deque<Object> unread = new ArrayDeque<>(List.of(select, order));
        while (!unread.isEmpty()) {
            Object part = unread.pop();
            readsUnnamed |= part instanceof SelectItem.Star
                    || part instanceof Expr.WholeRow
                    || (part instanceof FromItem.Join join && join.natural())
                    || (part instanceof Alias alias && !alias.columns().isEmpty());
            if (part instanceof Expr.Reference reference) {
                names.add(reference.name());
            } else if (part instanceof List<?> list) {
                unread.addAll(list);
            } else if (part instanceof Record record) {
                Arrays.stream(COMPONENTS.get(record.getClass()))
                        .map(component -> value(component, record))
                        .filter(Objects::nonNull)
                        .forEach(unread::add);
            }
        }
    }

    private static @Nullable Object value(RecordComponent component, Record record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("syntax cannot be read", e);
        }
    }
}
