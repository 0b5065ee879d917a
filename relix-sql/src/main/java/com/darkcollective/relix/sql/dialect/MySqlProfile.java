package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.text.Lexicon;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What MySQL 8.0.31 and MariaDB 10.11 both have, and mean alike under any collation and {@code sql_mode}. */
public final class MySqlProfile implements BuiltInProfile {
    public static final BuiltInProfile PROFILE = new MySqlProfile(false);

    /** For a session whose time zone is UTC. There no hour comes twice, so a time of day is as good as an instant. */
    public static final BuiltInProfile IN_UTC = new MySqlProfile(true);

    /** MariaDB may take the largest unsigned number for no limit at all. */
    private static final String ALL_ROWS = "LIMIT " + Long.MAX_VALUE;

    private static final Set<Capability> CAPABILITIES = Collections.unmodifiableSet(EnumSet.of(
            Capability.EXACT_DECIMALS,
            Capability.CODE_POINT_ORDER,
            Capability.NULL_SORTS_LOW,
            Capability.NULL_SAFE_EQUALITY,
            Capability.INTERSECT_AND_EXCEPT,
            Capability.AGGREGATE_FILTER,
            Capability.AGGREGATE_ORDER,
            Capability.WINDOWS,
            Capability.SUBQUERY_IN_OUTER_JOIN,
            Capability.ANY_OUTER_JOIN,
            Capability.ANY_SUBQUERY_IN_JOIN,
            Capability.DEEP_CORRELATION,
            Capability.IN_SUBQUERY_AS_VALUE,
            Capability.ROW_IN_SUBQUERY,
            Capability.SCALAR_SUBQUERY_CHECKS_ROWS,
            Capability.EXACT_LAG_DEFAULT,
            Capability.LAZY_SUBQUERIES,
            Capability.RECURSION,
            Capability.RECURSIVE_UNION));

    private static final Set<Capability> WITH_INSTANTS = Stream.concat(
                    CAPABILITIES.stream(), Stream.of(Capability.NATIVE_TYPES))
            .collect(Collectors.toUnmodifiableSet());

    private final boolean inUtc;

    private MySqlProfile(boolean inUtc) {
        this.inUtc = inUtc;
    }

    @Override
    public String name() {
        return "MySQL";
    }

    @Override
    public Dialect start() {
        return new MySql(this, inUtc);
    }

    /** MariaDB joins by hashing only when it is told to, and has no LATERAL. */
    @Override
    public Planner planner() {
        return Planner.of(
                name(),
                Planner.Skill.JOIN_ORDER,
                Planner.Skill.FILTER_PLACEMENT,
                Planner.Skill.SEMI_JOINS,
                Planner.Skill.SUBQUERY_LOOKUPS,
                Planner.Skill.AVERAGES);
    }

    @Override
    public Set<Capability> capabilities() {
        return inUtc ? WITH_INSTANTS : CAPABILITIES;
    }

    @Override
    public int limit(Lexicon.Size what) {
        return switch (what) {
            case TABLES_IN_A_JOIN -> 61;
            case OUTPUT_COLUMNS -> 4_096;
            case SET_OPERATION_BRANCHES, EXPRESSION_DEPTH -> Integer.MAX_VALUE;
        };
    }

    @Override
    public @Nullable String spelling(Construct construct) {
        return switch (construct) {
            case OFFSET -> ALL_ROWS + " OFFSET {0}";
            case FENCE -> ALL_ROWS;
            // No function fails on request. An overflow does in every mode, and its error quotes the expression.
            case RAISE -> "CASE WHEN " + Long.MAX_VALUE + " + LENGTH({0}) THEN NULL END";
            default -> BuiltInProfile.super.spelling(construct);
        };
    }

    @Override
    public @Nullable String typeName(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, SMALLINT, INTEGER, BIGINT -> "SIGNED";
            case DECIMAL -> MySqlNumbers.decimal(Digits.of(type));
            case REAL -> "FLOAT";
            case DOUBLE -> "DOUBLE";
            case STRING, CHAR -> "CHAR";
            case DATE -> "DATE";
            case TIME -> "TIME(6)";
            case TIMESTAMP, TIMESTAMPTZ -> "DATETIME(6)";
            default -> null;
        };
    }

    /** Each version and mode reserves words of its own. */
    @Override
    public String identifier(Name name) {
        return Identifiers.quoted(name.text(), "`");
    }

    /** Modes differ on a backslash and on the empty string, and clients on what is not ASCII. */
    @Override
    public String string(String text) {
        if (text.isEmpty() || text.codePoints().anyMatch(point -> point == '\\' || Quoting.isHidden(point))) {
            return "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'";
        }
        return (MySqlText.isAscii(text) ? "" : "_utf8mb4") + Identifiers.quoted(text, "'");
    }
}
