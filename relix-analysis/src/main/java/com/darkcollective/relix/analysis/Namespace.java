package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.binding.RowFilter;
import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The relations of a {@link SymbolTable}, and which of them a name stands for. Immutable. */
final class Namespace {
    static final Namespace EMPTY = new Namespace(Map.of(), null);

    /** By their folded names, without the schema. */
    private final Map<String, List<Declaration>> declarations;

    final @Nullable Catalog catalog;

    private Namespace(Map<String, List<Declaration>> declarations, @Nullable Catalog catalog) {
        this.declarations = declarations;
        this.catalog = catalog;
    }

    Namespace with(List<? extends Declaration> added, List<RowFilter> rowFilters) {
        Map<String, List<Declaration>> all = new LinkedHashMap<>(declarations);
        Set<Declaration> fresh = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Declaration declaration : added) {
            String key = declaration.name().name().folded();
            rowFilters.forEach(
                    filter -> filter.refuseRedirection(declaration, declarations.getOrDefault(key, List.of())));
            List<Declaration> namesakes = new ArrayList<>();
            for (Declaration earlier : all.getOrDefault(key, List.of())) {
                if (!clash(earlier, declaration)) {
                    namesakes.add(earlier);
                } else if (fresh.contains(earlier)) {
                    throw new BindingException(declaration.name() + " is declared twice", declaration.location());
                }
            }
            namesakes.add(declaration);
            fresh.add(declaration);
            all.put(key, namesakes);
        }
        return new Namespace(all, catalog);
    }

    Namespace without(List<? extends Declaration> removed) {
        Map<String, List<Declaration>> all = new LinkedHashMap<>(declarations);
        for (Declaration declaration : removed) {
            all.computeIfPresent(declaration.name().name().folded(), (key, namesakes) -> {
                List<Declaration> kept =
                        namesakes.stream().filter(each -> each != declaration).toList();
                return kept.isEmpty() ? null : kept;
            });
        }
        return new Namespace(all, catalog);
    }

    Namespace asking(Function<RelationName, List<Declaration>> declared) {
        return in(new Changing(declared, catalog));
    }

    private record Changing(
            Function<RelationName, List<Declaration>> declared,
            @Nullable Catalog rest) implements Catalog {
        @Override
        public ZoneId timeZone() {
            return rest == null ? ZoneOffset.UTC : rest.timeZone();
        }

        @Override
        public List<Table> find(RelationName name) {
            return rest == null ? List.of() : rest.find(name);
        }

        @Override
        public List<Name> names() {
            return rest == null ? List.of() : rest.names();
        }
    }

    Namespace in(Catalog tables) {
        return new Namespace(declarations, tables);
    }

    List<Declaration> declarations() {
        return declarations.values().stream()
                .flatMap(List::stream)
                .filter(each -> !isDoubted(each))
                .toList();
    }

    List<Declaration> doubted() {
        return declarations.values().stream()
                .flatMap(List::stream)
                .filter(Namespace::isDoubted)
                .toList();
    }

    boolean declaresAnything() {
        return !declarations.isEmpty() || (catalog != null && !catalog.names().isEmpty());
    }

    boolean declares(Name name) {
        return declarations.containsKey(name.folded())
                || (catalog != null && catalog.names().stream().anyMatch(name::matches));
    }

    Declaration resolve(RelationName name, SourceLocation location) {
        List<Declaration> fits = fits(name);
        List<Declaration> meant =
                fits.isEmpty() ? declarations.getOrDefault(name.name().folded(), fits) : fits;
        for (int i = 0; i < meant.size(); i++) {
            if (meant.get(i) instanceof Table table && table.doubt() != null) {
                throw new BindingException("relix does not know " + table.name() + ": " + table.doubt(), location);
            }
        }
        if (fits.size() == 1) {
            return fits.get(0);
        }
        if (fits.isEmpty()) {
            List<String> known =
                    Lists.map(declarations(), each -> each.name().name().text());
            if (catalog != null) {
                catalog.names().forEach(each -> known.add(each.text()));
            }
            String hint = declares(name.name())
                    ? " in that schema"
                    : NearNames.hint(name.name().text(), known);
            throw new BindingException("unknown relation " + name + hint, location);
        }
        throw new BindingException(
                name + " is ambiguous: it fits " + fits.get(0).name() + " and "
                        + fits.get(1).name(),
                location);
    }

    @Nullable
    Declaration find(RelationName name) {
        List<Declaration> fits = fits(name);
        return fits.size() == 1 && !isDoubted(fits.get(0)) ? fits.get(0) : null;
    }

    private List<Declaration> fits(RelationName name) {
        List<Declaration> fits = declarations.getOrDefault(name.name().folded(), List.of());
        Name schema = name.schema();
        if (schema != null) {
            fits = fits.stream()
                    .filter(each -> schema.matches(each.name().schema())
                            && (name.catalog() == null
                                    || name.catalog().matches(each.name().catalog())))
                    .toList();
        }
        if (catalog instanceof Changing changing) {
            fits = changing.declared().apply(name);
        }
        if (fits.isEmpty() && catalog != null && (name.catalog() == null || catalog.answersTo(name.catalog()))) {
            fits = List.copyOf(catalog.find(name));
        }
        Table system = fits.isEmpty() ? SystemCatalogs.find(name) : null;
        if (system != null) {
            return List.of(system);
        }
        if (fits.size() > 1) {
            fits = prefer(fits, each -> schema != null || each.name().schema() == null);
            fits = prefer(fits, each -> name.catalog() != null || each.name().catalog() == null);
            fits = prefer(fits, each -> each.name().name().equals(name.name()));
            fits = prefer(fits, each -> Objects.equals(each.name().schema(), schema));
        }
        return fits;
    }

    private static List<Declaration> prefer(List<Declaration> fits, java.util.function.Predicate<Declaration> better) {
        List<Declaration> preferred = fits.stream().filter(better).toList();
        return preferred.isEmpty() ? fits : preferred;
    }

    private static boolean clash(Declaration first, Declaration second) {
        return same(first.name().catalog(), second.name().catalog())
                && same(first.name().schema(), second.name().schema())
                && same(first.name().name(), second.name().name());
    }

    private static boolean same(@Nullable Name first, @Nullable Name second) {
        if (first == null || second == null) {
            return first == null && second == null;
        }
        return (first.isQuoted() || second.isQuoted()) ? first.equals(second) : first.matches(second);
    }

    private static boolean isDoubted(Declaration declaration) {
        return declaration instanceof Table table && table.doubt() != null;
    }
}
