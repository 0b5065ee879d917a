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

/** PostgreSQL 15 and later. */
public final class PostgreSqlProfile implements BuiltInProfile {
    public static final BuiltInProfile PROFILE = new PostgreSqlProfile();

    public static final Semantics SEMANTICS = new Semantics(
            "PostgreSQL",
            EnumSet.of(
                    Convention.FOLDS_NAMES,
                    Convention.RECURSIVE_NAMES_REACH_BACK,
                    Convention.INNER_WITH_HIDES_RECURSION,
                    Convention.RADIX_PREFIXES,
                    Convention.NATIVE_FORMS,
                    Convention.SHORT_INSERTS,
                    Convention.NULL_SORTS_HIGH,
                    Convention.WIDENS_MERGED_COLUMNS,
                    Convention.CHEAPEST_CONJUNCT_FIRST,
                    Convention.CONFUSES_ALIKE_KEYS,
                    Convention.EVALUATES_EACH_AGGREGATE,
                    Convention.DIVIDES_INTEGERS,
                    Convention.ZERO_DIVISOR_FAILS,
                    Convention.UNBOUNDED_DECIMALS,
                    Convention.DECIMAL_MATHEMATICS,
                    Convention.ROUNDS_INTEGERS_AS_DOUBLES,
                    Convention.NULLIF_HAS_COMPARED_TYPE,
                    Convention.SUMS_IN_SINGLE_PRECISION,
                    Convention.NTILE_IS_INTEGER,
                    Convention.SIZED_TEXT,
                    Convention.BACKSLASH_ESCAPES_LIKE,
                    Convention.SUBSTRING_PATTERNS,
                    Convention.BOOLEAN_AS_LETTER,
                    Convention.TRUNCATES_DATES_AS_INSTANTS),
            Name.of("public"),
            63,
            Type.NUMBER,
            "column",
            1,
            List.of(),
            Facts.POSTGRESQL);

    private static final Set<Capability> CAPABILITIES = Collections.unmodifiableSet(EnumSet.of(
            Capability.EXACT_DECIMALS,
            Capability.UNBOUNDED_DECIMALS,
            Capability.NATIVE_TYPES,
            Capability.NULL_ORDERING,
            Capability.NULL_SORTS_HIGH,
            Capability.NULL_SAFE_EQUALITY,
            Capability.NAMED_VALUES,
            Capability.LATERAL,
            Capability.DISTINCT_ON,
            Capability.COMPUTED_LIMIT,
            Capability.WITH_TIES,
            Capability.ROW_LOCKS,
            Capability.SCAN_OPTIONS,
            Capability.INTERSECT_AND_EXCEPT,
            Capability.BAG_SET_OPERATIONS,
            Capability.AGGREGATE_FILTER,
            Capability.AGGREGATE_ORDER,
            Capability.WINDOWS,
            Capability.GROUPS_AND_EXCLUDE,
            Capability.GROUPING_SETS,
            Capability.TOTAL_OF_NO_ROWS,
            Capability.FULL_JOIN,
            Capability.JOIN_USING,
            Capability.SUBQUERY_IN_OUTER_JOIN,
            Capability.ANY_OUTER_JOIN,
            Capability.ANY_SUBQUERY_IN_JOIN,
            Capability.DEEP_CORRELATION,
            Capability.IN_SUBQUERY_AS_VALUE,
            Capability.QUANTIFIED_COMPARISON,
            Capability.ROW_COMPARISON,
            Capability.ROW_IN_SUBQUERY,
            Capability.SCALAR_SUBQUERY_CHECKS_ROWS,
            Capability.PADDED_CHAR,
            Capability.EXACT_LAG_DEFAULT,
            Capability.MATERIALIZED,
            Capability.MATERIALIZED_FENCE,
            Capability.LAZY_OPERANDS,
            Capability.LAZY_SUBQUERIES,
            Capability.RECURSION,
            Capability.SYSTEM_CATALOGS,
            Capability.PARAMETERS_BY_USE,
            Capability.EMPTY_SELECT_LIST,
            Capability.COMPUTED_FRAME_OFFSETS,
            Capability.NESTED_RECURSIVE_READ,
            Capability.RECURSIVE_UNION));

    private PostgreSqlProfile() {}

    @Override
    public String name() {
        return SEMANTICS.name();
    }

    @Override
    public Dialect start() {
        return new PostgreSql(this);
    }

    @Override
    public Planner planner() {
        return Planner.of(
                name(),
                Planner.Skill.DEAD_CODE,
                Planner.Skill.JOIN_ORDER,
                Planner.Skill.OUTER_JOINS,
                Planner.Skill.HASH_JOINS,
                Planner.Skill.FILTER_PLACEMENT,
                Planner.Skill.EARLY_LIMITS,
                Planner.Skill.SEMI_JOINS,
                Planner.Skill.SUBQUERY_LOOKUPS,
                Planner.Skill.LATERAL_LOOKUPS);
    }

    @Override
    public Set<Capability> capabilities() {
        return CAPABILITIES;
    }

    @Override
    public int limit(Lexicon.Size what) {
        return switch (what) {
            case OUTPUT_COLUMNS -> 1_664;
            default -> Integer.MAX_VALUE;
        };
    }

    @Override
    public @Nullable String spelling(Construct construct) {
        return switch (construct) {
            case FENCE -> "OFFSET 0";
            case RAISE -> "CAST({0} || RANDOM() AS INTEGER)";
            case PARAMETER -> "${0}";
            case CODE_POINT_COLLATION -> "\"C\"";
            default -> BuiltInProfile.super.spelling(construct);
        };
    }

    @Override
    public String typeName(Type type) {
        return switch (type.kind()) {
            case STRING -> type.equals(Type.VARCHAR) ? "VARCHAR" : "TEXT";
            case DOUBLE -> "DOUBLE PRECISION";
            case DECIMAL -> type.precision() == 0 ? "NUMERIC" : type.toString();
            default -> type.isOpaque() ? type.name() : type.toString();
        };
    }

    /** A name that was not quoted is taken to have been folded to lower case when it was declared. */
    @Override
    public String identifier(Name name) {
        if (Identifiers.isPlain(name) && (!name.isQuoted() || name.text().equals(name.folded()))) {
            return name.folded();
        }
        return Identifiers.quoted(
                name.isQuoted() || !Identifiers.isWord(name.text()) ? name.text() : name.folded(), "\"");
    }
}
