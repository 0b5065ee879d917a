package com.darkcollective.relix.analysis;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What an engine's planner does well by itself. A rewrite that could hinder it is made only when indexes, keys and
 * statistics show a gain. No answer depends on it. Immutable.
 */
public final class Planner {
    /** An engine that runs a plan as it stands, so that every rewrite is made. */
    public static final Planner NONE = of("the engine");

    /** One thing that a planner needs no help with. More may be added. */
    public enum Skill {
        /** It drops the dead arms of a CASE and the inputs that are empty, but still takes a collation from them. */
        DEAD_CODE,
        /** It chooses the order of inner joins by their cost. */
        JOIN_ORDER,
        /** It demotes and drops outer joins that make no difference. */
        OUTER_JOINS,
        /** It joins on an equality in linear time, with no index. */
        HASH_JOINS,
        /** It moves and derives filters, and estimates rows from those that it is given. */
        FILTER_PLACEMENT,
        /** It stops reading once a limit is met, in the branches of a union too. */
        EARLY_LIMITS,
        /** It chooses how to run EXISTS, IN and their negations, and an outer join that is tested for NULL. */
        SEMI_JOINS,
        /** It runs any correlated subquery for just the rows that need it, through an index if there is one. */
        SUBQUERY_LOOKUPS,
        /** It does the same for a LATERAL. */
        LATERAL_LOOKUPS,
        /** It turns any correlated subquery or LATERAL into joins. */
        UNNESTING,

        /** It computes the parts of an aggregate where the rows are, and moves only those. */
        PARTIAL_AGGREGATES,

        /** It takes an average more cheaply than it could divide a sum by a count exactly. */
        AVERAGES
    }

    private final String name;
    private final Set<Skill> skills = EnumSet.noneOf(Skill.class);

    private Planner(String name, List<Skill> skills) {
        this.name = name;
        this.skills.addAll(skills);
    }

    /** A planner with these skills. Its name is what explanations call the engine. */
    public static Planner of(String name, Skill... skills) {
        return new Planner(name, List.of(skills));
    }

    public String name() {
        return name;
    }

    public boolean has(Skill skill) {
        return skills.contains(skill);
    }

    @Override
    public String toString() {
        return name;
    }
}
