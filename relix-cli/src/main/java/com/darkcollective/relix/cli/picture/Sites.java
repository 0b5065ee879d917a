package com.darkcollective.relix.cli.picture;

import static com.darkcollective.relix.cli.picture.Drawing.NONE;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.cli.picture.Drawing.Box;
import com.darkcollective.relix.engine.PlannedFetch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the fetch that computes each box of a plan. The engine restates a plan as it cuts it, but keeps its places. */
final class Sites {
    /** A view may be read twice, so a scan is also known by its columns. */
    private record Key(Kind kind, Place place, List<Column> scanned) {
        static Key of(RelNode operator) {
            return new Key(
                    Pairing.family(operator),
                    Place.of(operator.location()),
                    operator instanceof RelationNode ? operator.declaredColumns() : List.of());
        }
    }

    private Sites() {}

    /** For each box the position of its fetch, or {@link Drawing#NONE} if the embedded DuckDB has some of its work. */
    static List<Integer> of(Drawing plan, List<PlannedFetch> fetches) {
        if (fetches.size() == 1 && fetches.get(0).fragment().isEmpty()) {
            return Collections.nCopies(plan.size(), 0);
        }
        Map<Key, Set<Integer>> candidates = new HashMap<>();
        List<Set<Place>> places = new ArrayList<>();
        for (PlannedFetch fetch : fetches) {
            Set<Place> held = new HashSet<>();
            for (Box box : Drawing.of(fetch.fragment().orElseThrow()).boxes()) {
                candidates
                        .computeIfAbsent(Key.of(box.operator()), unused -> new HashSet<>())
                        .add(places.size());
                held.addAll(box.places());
            }
            places.add(held);
        }

        List<Integer> sites = new ArrayList<>(Collections.nCopies(plan.size(), NONE));
        Map<Integer, Integer> ofBranches = new HashMap<>();
        for (int i = plan.size() - 1; i >= 0; i--) {
            Box box = plan.box(i);
            Integer below = ofBranches.get(i);
            int site = candidates.getOrDefault(Key.of(box.operator()), Set.of()).stream()
                    .filter(fetch -> (below == null || below.equals(fetch))
                            && places.get(fetch).containsAll(box.termPlaces()))
                    .findFirst()
                    .orElse(NONE);
            sites.set(i, site);
            ofBranches.merge(box.parent(), site, (one, other) -> one.equals(other) ? one : NONE);
        }
        return sites;
    }
}
