package com.darkcollective.relix.ast.notation.syntax;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.internal.RelOperator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a relational operator is spelt, and how tightly it binds. The first spelling is the one that is printed. */
public record OperatorSyntax(RelOperator operator, Level level, List<String> spellings) {
    /** Loosest first. */
    public enum Level {
        UNION,
        INTERSECTION,
        JOIN,
        PREFIX
    }

    private static final Map<String, OperatorSyntax> BY_SPELLING = new HashMap<>();
    private static final Map<Kind, OperatorSyntax> BY_KIND = new EnumMap<>(Kind.class);

    static {
        for (RelOperator operator : RelOperator.values()) {
            OperatorSyntax syntax = define(operator);
            BY_KIND.put(operator.kind(), syntax);
            syntax.spellings.forEach(spelling -> BY_SPELLING.put(spelling, syntax));
        }
    }

    private OperatorSyntax(RelOperator operator, Level level, String... spellings) {
        this(operator, level, List.of(spellings));
    }

    private static OperatorSyntax define(RelOperator it) {
        return switch (it) {
            case RELATION, VIEW, RELATION_FUNCTION_CALL, WITH_REFERENCE -> new OperatorSyntax(it, Level.PREFIX);
            case SELECTION -> new OperatorSyntax(it, Level.PREFIX, "σ", "SELECT");
            case PROJECTION -> new OperatorSyntax(it, Level.PREFIX, "π", "PROJECT");
            case PROJECT_SET -> new OperatorSyntax(it, Level.PREFIX, "PROJECTSET");
            case FUNCTION_SCAN -> new OperatorSyntax(it, Level.PREFIX, "FUNCTIONSCAN");
            case RENAME -> new OperatorSyntax(it, Level.PREFIX, "ρ", "RENAME");
            case AGGREGATION -> new OperatorSyntax(it, Level.PREFIX, "γ", "GROUP");
            case WINDOW -> new OperatorSyntax(it, Level.PREFIX, "ω", "WINDOW");
            case SORT -> new OperatorSyntax(it, Level.PREFIX, "τ", "SORT");
            case LIMIT -> new OperatorSyntax(it, Level.PREFIX, "λ", "LIMIT");
            case DISTINCT -> new OperatorSyntax(it, Level.PREFIX, "δ", "DISTINCT");
            case DISTINCT_ON -> new OperatorSyntax(it, Level.PREFIX, "δ ON");
            case LIMIT_WITH_TIES -> new OperatorSyntax(it, Level.PREFIX, "λ WITH TIES");
            case LOCK -> new OperatorSyntax(it, Level.PREFIX, "LOCK ROWS");
            case SAMPLE -> new OperatorSyntax(it, Level.PREFIX, "SAMPLE");
            case BARRIER -> new OperatorSyntax(it, Level.PREFIX, "BARRIER");
            case WITH -> new OperatorSyntax(it, Level.PREFIX, "WITH");
            case RECURSION -> new OperatorSyntax(it, Level.PREFIX, "RECURSIVE");
            case VALUES -> new OperatorSyntax(it, Level.PREFIX, "VALUES");
            case PRODUCT -> new OperatorSyntax(it, Level.JOIN, "×", "CROSS");
            case THETA_JOIN -> new OperatorSyntax(it, Level.JOIN, "⨝", "><");
            case LEFT_OUTER_JOIN -> new OperatorSyntax(it, Level.JOIN, "⟕", "LJOIN");
            case RIGHT_OUTER_JOIN -> new OperatorSyntax(it, Level.JOIN, "⟖", "RJOIN");
            case FULL_OUTER_JOIN -> new OperatorSyntax(it, Level.JOIN, "⟗", "FJOIN");
            case SEMI_JOIN -> new OperatorSyntax(it, Level.JOIN, "⋉", "SEMI");
            case ANTI_JOIN -> new OperatorSyntax(it, Level.JOIN, "▷", "ANTI");
            case LATERAL_JOIN -> new OperatorSyntax(it, Level.JOIN, "LATERAL", "OUTER");
            case NATURAL_JOIN -> new OperatorSyntax(it, Level.JOIN, "⋈", "JOIN");
            case COMPOSITION -> new OperatorSyntax(it, Level.JOIN, "∘", "COMPOSE");
            case DIVISION -> new OperatorSyntax(it, Level.JOIN, "÷", "DIV");
            case INTERSECTION -> new OperatorSyntax(it, Level.INTERSECTION, "∩", "INTER");
            case INTERSECTION_ALL -> new OperatorSyntax(it, Level.INTERSECTION, "∩ ALL");
            case UNION -> new OperatorSyntax(it, Level.UNION, "∪", "UNION");
            case UNION_ALL -> new OperatorSyntax(it, Level.UNION, "⊎", "UALL");
            case DIFFERENCE -> new OperatorSyntax(it, Level.UNION, "−", "-", "DIFF");
            case DIFFERENCE_ALL -> new OperatorSyntax(it, Level.UNION, "− ALL");
            case SYMMETRIC_DIFFERENCE -> new OperatorSyntax(it, Level.UNION, "∆", "Δ", "SYMDIFF");
            case OUTER_UNION -> new OperatorSyntax(it, Level.UNION, "⊔", "OUNION");
        };
    }

    /** The operator that a glyph, or a word in upper case, begins. */
    public static @Nullable OperatorSyntax spelt(String spelling) {
        return BY_SPELLING.get(spelling);
    }

    public static OperatorSyntax of(Kind kind) {
        return Objects.requireNonNull(BY_KIND.get(kind));
    }

    public Kind kind() {
        return operator.kind();
    }

    public String glyph() {
        return spellings.get(0);
    }
}
