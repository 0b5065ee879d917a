package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.Catalog;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a filtered table whose rows a view would show unfiltered, if it were read by its name. */
final class FilterBypass {
    private final SymbolTable symbols;
    private final List<RowFilter> filters;
    private final Set<RelationName> seen = new HashSet<>();

    private FilterBypass(SymbolTable symbols, List<RowFilter> filters) {
        this.symbols = symbols;
        this.filters = filters;
    }

    /** Null if there is none, or if the view has a filter of its own, which then says what it may show. */
    static @Nullable RelationName through(Table view, SymbolTable symbols, List<RowFilter> filters) {
        if (filters.isEmpty()) {
            return null;
        }
        FilterBypass search = new FilterBypass(symbols, filters);
        return search.isFiltered(view.name())
                ? null
                : search.under(view).filter(search::isFiltered).findFirst().orElse(null);
    }

    private boolean isFiltered(RelationName name) {
        return Lists.any(filters, filter -> filter.guards(name));
    }

    private Stream<RelationName> under(@Nullable Declaration relation) {
        if (relation == null || !seen.add(relation.name())) {
            return Stream.empty();
        }
        if (!(relation instanceof Table table)) {
            return readBy(relation instanceof View view ? view.body() : ((TableFunction) relation).body());
        }
        if (table.definition() != null) {
            return anything();
        }
        RelNode query = table.materializedQuery();
        Catalog catalog = symbols.catalog();
        return query != null
                ? readBy(query)
                : catalog == null ? Stream.empty() : catalog.relationsUnder(table).stream();
    }

    private Stream<RelationName> readBy(RelNode query) {
        return Trees.nodes(query).stream().flatMap(node -> {
            if (node instanceof RelationNode scan) {
                Declaration read = scan.isBound() ? scan.table() : symbols.find(scan.name());
                return Stream.concat(Stream.of(read == null ? scan.name() : read.name()), under(read));
            }
            if (node instanceof RelationFunctionCall call) {
                return under(symbols.find(new RelationName(null, call.name())));
            }
            NativeFunction function = node instanceof Operand value ? NativeFunction.calledBy(value) : null;
            return function != null && function.has(FunctionProperty.READS_TABLES) ? anything() : Stream.empty();
        });
    }

    private Stream<RelationName> anything() {
        return filters.stream().map(filter -> filter.mark().name());
    }
}
