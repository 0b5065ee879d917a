package com.darkcollective.relix.jdbc.wrapper;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values of a prepared statement, by their index in the application's text. */
final class Bindings {
    private final Map<Integer, Binding> byIndex = new HashMap<>();
    private int count;

    void put(Binding binding) {
        byIndex.put(binding.index(), binding);
        count = Math.max(count, binding.index());
    }

    void clear() {
        byIndex.clear();
        count = 0;
    }

    /** The real statement may or may not still hold these values. */
    void doubt() {
        byIndex.replaceAll((index, binding) -> binding.unrepeatable());
    }

    /** The highest index that has a value. */
    int count() {
        return count;
    }

    int type(int index) {
        Binding binding = byIndex.get(index);
        return binding == null ? Types.OTHER : binding.type();
    }

    /** Equal for values that the driver binds as the same types. */
    List<Object> signature() {
        List<Object> signature = new ArrayList<>();
        byIndex.values().forEach(binding -> signature.add(binding.signature()));
        return signature;
    }

    /** Whether another statement can be given just what the real one holds. A gap is for the real one to report. */
    boolean canRepeat() {
        for (Binding binding : byIndex.values()) {
            if (!binding.canRepeat()) {
                return false;
            }
        }
        return byIndex.size() == count;
    }

    /** Binds a text whose parameters are the original's of these indexes. One with no value is left to the driver. */
    void bind(PreparedStatement statement, List<Integer> sources) throws SQLException {
        statement.clearParameters();
        for (int i = 0; i < sources.size(); i++) {
            Binding binding = byIndex.get(sources.get(i));
            if (binding != null) {
                binding.bind(statement, i + 1);
            }
        }
    }

    /** Binds the application's own text. */
    void bindInPlace(PreparedStatement statement) throws SQLException {
        statement.clearParameters();
        for (Binding binding : byIndex.values()) {
            binding.bind(statement, binding.index());
        }
    }
}
