package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The WITH queries and recursions in scope. Each is given a name that nothing else has, so no rewrite can capture one. */
final class WithNames {
    /** A named relation, and the one of the same written name that it hides. */
    record Definition(
            Name written,
            Name unique,
            List<Column> heading,
            boolean mayFail,
            int level,
            @Nullable Definition hidden) {}

    private final SymbolTable symbols;
    private final Map<String, Definition> inScope = new HashMap<>();
    private final Set<String> uniqueInScope = new HashSet<>();
    private final Map<Kind, Set<String>> taken = new EnumMap<>(Kind.class);
    private final Map<String, Integer> suffixes = new HashMap<>();

    WithNames(SymbolTable symbols) {
        this.symbols = symbols;
    }

    /** What a name means within {@code level} views, which see no WITH outside themselves. */
    @Nullable
    Definition find(Name name, int level) {
        Definition loose = null;
        for (Definition each = inScope.get(name.folded());
                each != null && each.level() == level;
                each = each.hidden()) {
            if (!name.isQuoted() || each.written().equals(name)) {
                return each;
            }
            loose = loose == null ? each : loose;
        }
        return loose;
    }

    /** A recursion may share the name of the WITH that it defines, which is not yet in scope. */
    Definition open(Kind kind, Name written, List<Column> heading, boolean mayFail, int level) {
        Set<String> takenByKind = taken.computeIfAbsent(kind, unused -> new HashSet<>());
        Name unique = written;
        while (symbols.declares(unique)
                || uniqueInScope.contains(unique.folded())
                || !takenByKind.add(unique.folded())) {
            unique = Name.of(written + "_" + (suffixes.merge(written.folded(), 1, Integer::sum) + 1));
        }
        Definition definition = new Definition(written, unique, heading, mayFail, level, inScope.get(written.folded()));
        inScope.put(written.folded(), definition);
        uniqueInScope.add(unique.folded());
        return definition;
    }

    void close(Definition definition) {
        inScope.compute(definition.written().folded(), (name, closed) -> definition.hidden());
        uniqueInScope.remove(definition.unique().folded());
    }
}
