package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An index of a table. Its keys and its condition read the table's columns by name. Immutable. */
public final class Index {
    private final @Nullable Name name;
    private final List<SortKey> keys;
    private final @Nullable Predicate condition;
    private final boolean unique;
    private final String method;

    private Index(
            @Nullable Name name, List<SortKey> keys, @Nullable Predicate condition, boolean unique, String method) {
        this.name = name;
        this.keys = List.copyOf(keys);
        this.condition = condition;
        this.unique = unique;
        this.method = method;
    }

    /**
     * A B-tree of all the rows, on columns or expressions.
     *
     * @throws IllegalArgumentException if there are none
     */
    public static Index on(List<SortKey> keys) {
        if (keys.isEmpty()) {
            throw new IllegalArgumentException("an index needs a key");
        }
        return new Index(null, keys, null, false, "btree");
    }

    /** The same, on columns by their names' text, ascending. */
    public static Index on(String... columns) {
        return on(Lists.map(
                List.of(columns),
                column -> new SortKey(
                        new AttributeOperand(Column.named(null, Name.of(column)), SourceLocation.NONE),
                        SortOrder.of(false, false))));
    }

    public Index withName(Name index) {
        return new Index(index, keys, condition, unique, method);
    }

    /** This index, as a partial one, of the rows for which a condition is true. */
    public Index withCondition(Operand where) {
        return new Index(name, keys, Predicates.of(where), unique, method);
    }

    public Index withUnique(boolean on) {
        return new Index(name, keys, condition, on, method);
    }

    public Index withMethod(String accessMethod) {
        return new Index(name, keys, condition, unique, accessMethod.toLowerCase(Locale.ROOT));
    }

    public @Nullable Name name() {
        return name;
    }

    public List<SortKey> keys() {
        return keys;
    }

    /** Which rows a partial index holds, or null if it holds all. */
    public @Nullable Predicate condition() {
        return condition;
    }

    /** Whether no two of its rows agree on all the keys, unless one is NULL. The rules trust only a table's own keys. */
    public boolean isUnique() {
        return unique;
    }

    /** The engine's name for its structure, in lower case, such as {@code btree}, {@code hash} or {@code gin}. */
    public String method() {
        return method;
    }
}
