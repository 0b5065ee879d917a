package com.darkcollective.relix.ast.notation.syntax;

import com.darkcollective.relix.ast.Kind;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How each relational operator is spelt, and how tightly it binds. */
public enum Operator {
    SELECTION(Kind.SELECTION, Level.PREFIX, "σ", "SELECT"),
    PROJECTION(Kind.PROJECTION, Level.PREFIX, "π", "PROJECT"),
    RENAME(Kind.RENAME, Level.PREFIX, "ρ", "RENAME"),
    AGGREGATION(Kind.AGGREGATION, Level.PREFIX, "γ", "GROUP"),
    WINDOW(Kind.WINDOW, Level.PREFIX, "ω", "WINDOW"),
    SORT(Kind.SORT, Level.PREFIX, "τ", "SORT"),
    LIMIT(Kind.LIMIT, Level.PREFIX, "λ", "LIMIT"),
    DISTINCT(Kind.DISTINCT, Level.PREFIX, "δ", "DISTINCT"),
    SAMPLE(Kind.SAMPLE, Level.PREFIX, "SAMPLE"),
    BARRIER(Kind.BARRIER, Level.PREFIX, "BARRIER"),
    WITH(Kind.WITH, Level.PREFIX, "WITH"),
    RECURSION(Kind.RECURSION, Level.PREFIX, "RECURSIVE"),
    VALUES(Kind.VALUES, Level.PREFIX, "VALUES"),
    PRODUCT(Kind.PRODUCT, Level.JOIN, "×", "CROSS"),
    THETA_JOIN(Kind.THETA_JOIN, Level.JOIN, "⨝", "><"),
    LEFT_OUTER_JOIN(Kind.LEFT_OUTER_JOIN, Level.JOIN, "⟕", "LJOIN"),
    RIGHT_OUTER_JOIN(Kind.RIGHT_OUTER_JOIN, Level.JOIN, "⟖", "RJOIN"),
    FULL_OUTER_JOIN(Kind.FULL_OUTER_JOIN, Level.JOIN, "⟗", "FJOIN"),
    SEMI_JOIN(Kind.SEMI_JOIN, Level.JOIN, "⋉", "SEMI"),
    ANTI_JOIN(Kind.ANTI_JOIN, Level.JOIN, "▷", "ANTI"),
    LATERAL_JOIN(Kind.LATERAL_JOIN, Level.JOIN, "LATERAL", "OUTER"),
    NATURAL_JOIN(Kind.NATURAL_JOIN, Level.JOIN, "⋈", "JOIN"),
    COMPOSITION(Kind.COMPOSITION, Level.JOIN, "∘", "COMPOSE"),
    DIVISION(Kind.DIVISION, Level.JOIN, "÷", "DIV"),
    INTERSECTION(Kind.INTERSECTION, Level.INTERSECTION, "∩", "INTER"),
    INTERSECTION_ALL(Kind.INTERSECTION_ALL, Level.INTERSECTION, "∩ ALL"),
    UNION(Kind.UNION, Level.UNION, "∪", "UNION"),
    UNION_ALL(Kind.UNION_ALL, Level.UNION, "⊎", "UALL"),
    DIFFERENCE(Kind.DIFFERENCE, Level.UNION, "−", "-", "DIFF"),
    DIFFERENCE_ALL(Kind.DIFFERENCE_ALL, Level.UNION, "− ALL"),
    SYMMETRIC_DIFFERENCE(Kind.SYMMETRIC_DIFFERENCE, Level.UNION, "∆", "Δ", "SYMDIFF"),
    OUTER_UNION(Kind.OUTER_UNION, Level.UNION, "⊔", "OUNION");

    /** Loosest first. */
    public enum Level {
        UNION,
        INTERSECTION,
        JOIN,
        PREFIX
    }

    private static final Map<String, Operator> BY_SPELLING = new HashMap<>();
    private static final Map<Kind, Operator> BY_KIND = new EnumMap<>(Kind.class);

    static {
        for (Operator operator : values()) {
            BY_KIND.put(operator.kind, operator);
            operator.spellings.forEach(spelling -> BY_SPELLING.put(spelling, operator));
        }
    }

    private final Kind kind;
    private final Level level;

    @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
    private final List<String> spellings;

    Operator(Kind kind, Level level, String... spellings) {
        this.kind = kind;
        this.level = level;
        this.spellings = List.of(spellings);
    }

    /** The operator that a glyph, or a word in upper case, begins. */
    public static @Nullable Operator spelt(String spelling) {
        return BY_SPELLING.get(spelling);
    }

    public static Operator of(Kind kind) {
        return Objects.requireNonNull(BY_KIND.get(kind));
    }

    public Kind kind() {
        return kind;
    }

    public Level level() {
        return level;
    }

    /** The spelling that is printed. */
    public String glyph() {
        return spellings.get(0);
    }
}
