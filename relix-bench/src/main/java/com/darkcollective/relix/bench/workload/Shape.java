package com.darkcollective.relix.bench.workload;

import com.darkcollective.relix.ast.build.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The large plans that generated queries resemble. A case is a size. */
public enum Shape implements Workload {
    JOIN_CHAIN,
    OUTER_CHAIN,
    WIDE_UNION,
    VIEW_STACK,
    WIDE_PREDICATE;

    /** The two sizes whose times give the growth. */
    public static final String LARGE = "1000", HUGE = "10000";

    @Override
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Growth is promised of the default pipeline. */
    @Override
    public boolean isLikeForLike() {
        return false;
    }

    @Override
    public List<String> cases() {
        return List.of("10", "100", LARGE, HUGE);
    }

    @Override
    public Problem problem(String name) {
        int size = Integer.parseInt(name);
        Relation plan = switch (this) {
            case JOIN_CHAIN -> ShapePlans.joinChain(size);
            case OUTER_CHAIN -> ShapePlans.outerChain(size);
            case WIDE_UNION -> ShapePlans.wideUnion(size);
            case VIEW_STACK -> ShapePlans.viewStack(size);
            case WIDE_PREDICATE -> ShapePlans.widePredicate(size);
        };
        return new Problem(plan.build(), ShapePlans.tables(scans(size)), null);
    }

    @Override
    public List<String> shortfalls(String name, Survey survey) {
        int scans = scans(Integer.parseInt(name));
        List<String> found = new ArrayList<>(survey.unpushedFilters(this == OUTER_CHAIN ? 1 : scans));
        if (survey.scans() != scans) {
            found.add("scans: " + survey.scans() + " instead of " + scans);
        }
        if (survey.outerJoins() > 0) {
            found.add("outer joins left: " + survey.outerJoins());
        }
        if (this == JOIN_CHAIN && survey.pinnedScans() < scans) {
            found.add("scans with a = 5: " + survey.pinnedScans() + " of " + scans);
        }
        return found;
    }

    private int scans(int size) {
        return switch (this) {
            case JOIN_CHAIN, OUTER_CHAIN, WIDE_UNION -> size;
            case VIEW_STACK -> 1;
            case WIDE_PREDICATE -> 2;
        };
    }
}
