package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.catalog.Facts;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.text.Lexicon;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DuckDB 1.5. */
public final class DuckDbProfile implements BuiltInProfile {
    public static final BuiltInProfile PROFILE = new DuckDbProfile();

    public static final Semantics SEMANTICS = new Semantics(
            "DuckDB",
            EnumSet.of(
                    Convention.NAMES_COLUMNS_BY_TEXT,
                    Convention.NUMBERS_REPEATED_COLUMNS,
                    Convention.REUSES_ALIASES,
                    Convention.LATERAL_BY_DEFAULT,
                    Convention.FROM_FIRST,
                    Convention.DOUBLE_EQUALS,
                    Convention.POSTFIX_NOT_NULL,
                    Convention.TRAILING_COMMAS,
                    Convention.PLURAL_UNITS,
                    Convention.MACROS,
                    Convention.CHOOSES_OVERLOADS_BY_COST,
                    Convention.MERGES_COLUMNS_IN_PLACE,
                    Convention.ROWS_ARE_STRUCTS,
                    Convention.BETWEEN_EVALUATES_ONCE,
                    Convention.CASTS_LAG_DEFAULT,
                    Convention.KEEPS_SINGLE_PRECISION,
                    Convention.FLOAT_IS_REAL,
                    Convention.ROUNDS_TEXT_TO_INTEGERS,
                    Convention.SHOWS_FLOATING_POINT,
                    Convention.ROUNDS_HALF_AWAY,
                    Convention.AVERAGES_IN_FLOATING_POINT,
                    Convention.SUBSTRING_FROM_THE_END,
                    Convention.LENIENT_SPLIT_PART,
                    Convention.SUBTRACTS_INSTANTS_BY_CALENDAR,
                    Convention.ERA_AFTER_THE_DATE,
                    Convention.INTEGER_DATE_FIELDS),
            Name.of("main"),
            Integer.MAX_VALUE,
            Type.decimal(18, 3),
            "col",
            0,
            List.of(
                    List.of("+", ""),
                    List.of("mon", "month"),
                    List.of("-1 years", "-1 year"),
                    List.of("-1 months", "-1 month"),
                    List.of("-1 days", "-1 day")),
            Facts.DUCKDB);

    private static final Set<Capability> CAPABILITIES = Collections.unmodifiableSet(EnumSet.of(
            Capability.EXACT_DECIMALS,
            Capability.NATIVE_TYPES,
            Capability.CODE_POINT_ORDER,
            Capability.NULL_ORDERING,
            Capability.NULL_SORTS_LAST,
            Capability.NULL_SAFE_EQUALITY,
            Capability.LIKE,
            Capability.ILIKE,
            Capability.NAMED_VALUES,
            Capability.LATERAL,
            Capability.INTERSECT_AND_EXCEPT,
            Capability.BAG_SET_OPERATIONS,
            Capability.AGGREGATE_FILTER,
            Capability.AGGREGATE_ORDER,
            Capability.WINDOWS,
            Capability.GROUPS_AND_EXCLUDE,
            Capability.DISTINCT_IN_WINDOW,
            Capability.GROUPING_SETS,
            Capability.TOTAL_OF_NO_ROWS,
            Capability.FULL_JOIN,
            Capability.JOIN_USING,
            Capability.FULL_JOIN_WITHOUT_EQUALITY,
            Capability.ANY_SUBQUERY_IN_JOIN,
            Capability.DEEP_CORRELATION,
            Capability.IN_SUBQUERY_AS_VALUE,
            Capability.QUANTIFIED_COMPARISON,
            Capability.SCALAR_SUBQUERY_CHECKS_ROWS,
            Capability.MATERIALIZED,
            Capability.RECURSION,
            Capability.NESTED_RECURSIVE_READ,
            Capability.RECURSIVE_UNION));

    private DuckDbProfile() {}

    @Override
    public String name() {
        return SEMANTICS.name();
    }

    @Override
    public Dialect start() {
        return new DuckDb(this);
    }

    @Override
    public Planner planner() {
        return Planner.of(
                name(),
                Planner.Skill.JOIN_ORDER,
                Planner.Skill.HASH_JOINS,
                Planner.Skill.FILTER_PLACEMENT,
                Planner.Skill.EARLY_LIMITS,
                Planner.Skill.SEMI_JOINS,
                Planner.Skill.UNNESTING,
                Planner.Skill.AVERAGES);
    }

    @Override
    public Set<Capability> capabilities() {
        return CAPABILITIES;
    }

    @Override
    public int limit(Lexicon.Size what) {
        return switch (what) {
            case EXPRESSION_DEPTH -> 1_000;
            default -> Integer.MAX_VALUE;
        };
    }

    @Override
    public @Nullable String spelling(Construct construct) {
        return switch (construct) {
            case FENCE -> "OFFSET 0";
            case RAISE -> "ERROR({0})";
            case PARAMETER -> "${0}";
            default -> BuiltInProfile.super.spelling(construct);
        };
    }

    /** It has no unbounded decimal, so one that lowering left is approximated. */
    @Override
    public String typeName(Type type) {
        return switch (type.kind()) {
            case STRING, CHAR -> "VARCHAR";
            case DECIMAL -> (type.precision() == 0 || type.precision() > 38) ? "DOUBLE" : type.toString();
            default -> type.isOpaque() ? type.name() : type.toString();
        };
    }
}
