package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.text.Lexicon;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQLite 3.46 and later, with its math functions. Decimals are floating point, and dates and times are ISO text. */
public final class SqliteProfile implements BuiltInProfile {
    public static final BuiltInProfile PROFILE = new SqliteProfile();

    private static final Set<Capability> CAPABILITIES = Collections.unmodifiableSet(EnumSet.of(
            Capability.CODE_POINT_ORDER,
            Capability.NULL_ORDERING,
            Capability.NULL_SORTS_LOW,
            Capability.NULL_SAFE_EQUALITY,
            Capability.NUMBERED_VALUES,
            Capability.INTERSECT_AND_EXCEPT,
            Capability.AGGREGATE_FILTER,
            Capability.AGGREGATE_ORDER,
            Capability.WINDOWS,
            Capability.GROUPS_AND_EXCLUDE,
            Capability.FULL_JOIN,
            Capability.FULL_JOIN_WITHOUT_EQUALITY,
            Capability.SUBQUERY_IN_OUTER_JOIN,
            Capability.ANY_OUTER_JOIN,
            Capability.ANY_SUBQUERY_IN_JOIN,
            Capability.DEEP_CORRELATION,
            Capability.IN_SUBQUERY_AS_VALUE,
            Capability.ROW_COMPARISON,
            Capability.ROW_IN_SUBQUERY,
            Capability.EXACT_LAG_DEFAULT,
            Capability.MATERIALIZED,
            Capability.LAZY_SUBQUERIES,
            Capability.RECURSION,
            Capability.RECURSIVE_UNION));

    private SqliteProfile() {}

    @Override
    public String name() {
        return "SQLite";
    }

    @Override
    public Dialect start() {
        return new Sqlite(this);
    }

    @Override
    public Planner planner() {
        return Planner.of(
                name(),
                Planner.Skill.JOIN_ORDER,
                Planner.Skill.FILTER_PLACEMENT,
                Planner.Skill.EARLY_LIMITS,
                Planner.Skill.SEMI_JOINS,
                Planner.Skill.SUBQUERY_LOOKUPS,
                Planner.Skill.AVERAGES);
    }

    @Override
    public Set<Capability> capabilities() {
        return CAPABILITIES;
    }

    @Override
    public int limit(Lexicon.Size what) {
        return switch (what) {
            case TABLES_IN_A_JOIN -> 64;
            case SET_OPERATION_BRANCHES -> 500;
            case EXPRESSION_DEPTH -> 1_000;
            case OUTPUT_COLUMNS -> 2_000;
        };
    }

    @Override
    public @Nullable String spelling(Construct construct) {
        return switch (construct) {
            case OFFSET -> "LIMIT -1 OFFSET {0}";
            case FENCE -> "LIMIT -1 OFFSET 0";
            case RAISE -> "JSON({0})"; // No function fails on request, but this one does for what is not JSON.
            case PARAMETER -> "?{0}";
            default -> BuiltInProfile.super.spelling(construct);
        };
    }

    @Override
    public @Nullable String typeName(Type type) {
        if (type.isOpaque() || type.equals(Type.INTERVAL)) {
            return null;
        }
        return (type.isInteger() || type.equals(Type.BOOLEAN)) ? "INTEGER" : type.isNumeric() ? "REAL" : "TEXT";
    }
}
