package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spark SQL 4, in its default ANSI mode. */
public final class SparkProfile implements BuiltInProfile {
    public static final BuiltInProfile PROFILE = new SparkProfile();

    private static final Set<Capability> CAPABILITIES = Collections.unmodifiableSet(EnumSet.of(
            Capability.EXACT_DECIMALS,
            Capability.NATIVE_TYPES,
            Capability.CODE_POINT_ORDER,
            Capability.NULL_ORDERING,
            Capability.NULL_SORTS_LOW,
            Capability.NULL_SAFE_EQUALITY,
            Capability.NAMED_VALUES,
            Capability.LATERAL,
            Capability.INTERSECT_AND_EXCEPT,
            Capability.BAG_SET_OPERATIONS,
            Capability.AGGREGATE_FILTER,
            Capability.AGGREGATE_ORDER,
            Capability.WINDOWS,
            Capability.GROUPING_SETS,
            Capability.FULL_JOIN,
            Capability.FULL_JOIN_WITHOUT_EQUALITY,
            Capability.ANY_OUTER_JOIN,
            Capability.SCALAR_SUBQUERY_CHECKS_ROWS,
            Capability.RECURSION,
            Capability.NESTED_RECURSIVE_READ));

    private SparkProfile() {}

    @Override
    public String name() {
        return "Spark";
    }

    @Override
    public Dialect start() {
        return new Spark(this);
    }

    @Override
    public Planner planner() {
        return Planner.of(
                name(),
                Planner.Skill.HASH_JOINS,
                Planner.Skill.FILTER_PLACEMENT,
                Planner.Skill.EARLY_LIMITS,
                Planner.Skill.PARTIAL_AGGREGATES,
                Planner.Skill.AVERAGES);
    }

    @Override
    public Set<Capability> capabilities() {
        return CAPABILITIES;
    }

    @Override
    public @Nullable String spelling(Construct construct) {
        return switch (construct) {
            case RAISE -> "RAISE_ERROR({0})";
            default -> BuiltInProfile.super.spelling(construct);
        };
    }

    @Override
    public @Nullable String typeName(Type type) {
        return switch (type.kind()) {
            case STRING, CHAR -> "STRING";
            case DECIMAL -> (type.precision() == 0 || type.precision() > 38) ? "DOUBLE" : type.toString();
            case TIMESTAMP -> "TIMESTAMP_NTZ";
            case TIMESTAMPTZ -> "TIMESTAMP";
            case TIME -> null;
            default -> type.isOpaque() ? null : type.toString();
        };
    }

    @Override
    public String identifier(Name name) {
        return Identifiers.isPlain(name) ? name.text() : Identifiers.quoted(name.text(), "`");
    }

    @Override
    public String string(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\u007B") + "'";
    }
}
