package com.darkcollective.relix.ast.notation.print;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@link Scope} that binding will have when it reads the printed plan, used to find a name for each column. */
final class Spellings {
    /** A column under the names that binding will give it. */
    record Entry(Column column, @Nullable Name qualifier, Name name) {
        /** Whether the stored names were quoted no longer matters. */
        Entry {
            qualifier = qualifier == null ? null : plain(qualifier);
            name = plain(name);
        }
    }

    private final Scope scope = new Scope();
    private final Map<Column, Integer> positions = new HashMap<>();

    /** For each position, the lower one that holds the same column, or -1. A plan built in Java may share a subtree. */
    private final List<Integer> shadowed = new ArrayList<>();

    static Name plain(Name name) {
        return name.isQuoted() ? Name.of(name.text()) : name;
    }

    int top() {
        return scope.size();
    }

    void push(Entry entry) {
        shadowed.add(Objects.requireNonNullElse(positions.put(entry.column(), top()), -1));
        scope.push(entry.column(), entry.qualifier(), entry.name());
    }

    /** Removes and returns the columns from {@code start} on. */
    List<Entry> pop(int start) {
        Entry[] popped = new Entry[top() - start];
        for (int position = top() - 1; position >= start; position--) {
            popped[position - start] = at(position);
            positions.put(scope.column(position), shadowed.remove(position));
        }
        scope.truncate(start);
        return List.of(popped);
    }

    /** A column under its names in scope; under its own if it is free. */
    Entry entry(Column column) {
        int position = positions.getOrDefault(column, -1);
        return position < 0 ? new Entry(column, column.qualifier(), column.name()) : at(position);
    }

    /** An unbound reference that resolves to the column: its name, quoted if letter case decides, or else numbered. */
    AttributeOperand reference(Column column, Scope.Frame frame, SourceLocation at) {
        int position = positions.getOrDefault(column, -1);
        Entry entry = entry(column);
        Column plain = Column.named(entry.qualifier(), entry.name());
        if (position < 0 || finds(plain, position, frame)) {
            return new AttributeOperand(plain, at);
        }
        Name exactName = Name.quoted(entry.name().text());
        Name exactQualifier =
                entry.qualifier() == null ? null : Name.quoted(entry.qualifier().text());
        for (Column quoted :
                List.of(Column.named(entry.qualifier(), exactName), Column.named(exactQualifier, exactName))) {
            if (finds(quoted, position, frame)) {
                return new AttributeOperand(quoted, at);
            }
        }
        return new AttributeOperand(
                plain, scope.findAll(entry.qualifier(), entry.name(), frame).indexOf(position) + 1, at);
    }

    private boolean finds(Column spelling, int position, Scope.Frame frame) {
        return scope.find(asRead(spelling.qualifier()), Objects.requireNonNull(asRead(spelling.name())), frame)
                == position;
    }

    /** A name that cannot be written without backticks is read back as a quoted one. */
    private static @Nullable Name asRead(@Nullable Name name) {
        return name == null || Words.column(name).equals(name.text()) ? name : Name.quoted(name.text());
    }

    private Entry at(int position) {
        return new Entry(scope.column(position), scope.qualifier(position), scope.name(position));
    }
}
