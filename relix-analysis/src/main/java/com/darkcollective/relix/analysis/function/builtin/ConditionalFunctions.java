package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Family.scalar;
import static com.darkcollective.relix.ast.operand.FunctionProperty.FIRST_NOT_NULL;
import static com.darkcollective.relix.ast.operand.FunctionProperty.GIVES_AN_ARGUMENT;
import static com.darkcollective.relix.ast.operand.FunctionProperty.GIVES_THE_FIRST;
import static com.darkcollective.relix.ast.operand.FunctionProperty.LAZY;
import static com.darkcollective.relix.ast.operand.FunctionProperty.NEVER_FOLDED;
import static com.darkcollective.relix.ast.operand.FunctionProperty.PORTABLE;
import static com.darkcollective.relix.ast.operand.FunctionProperty.RESPECTS_EQUALITY;
import static com.darkcollective.relix.ast.operand.FunctionProperty.STRICT_IN_FIRST;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Functions that choose among their arguments. */
public final class ConditionalFunctions {
    public static final Family FAMILY = new Family();

    public static final ScalarFunction COALESCE = FAMILY.add(scalar(
                    "Coalesce",
                    arguments -> arguments.isEmpty() ? null : alike(arguments),
                    ConditionalFunctions::firstNotNull)
            .with(FIRST_NOT_NULL, LAZY, GIVES_AN_ARGUMENT, RESPECTS_EQUALITY, PORTABLE)
            .readAs("ifnull", "nvl")
            .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark,MySQL {0}
                    PostgreSQL,DuckDB,SQLite,Spark,MySQL COALESCE({*})
                    """));

    public static final ScalarFunction NZ = FAMILY.add(scalar(
                    "Nz",
                    arguments -> arguments.size() == 2 ? alike(arguments) : null,
                    ConditionalFunctions::firstNotNull)
            .with(FIRST_NOT_NULL, LAZY, GIVES_AN_ARGUMENT, RESPECTS_EQUALITY, PORTABLE)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL COALESCE({0}, {1})"));

    public static final ScalarFunction GREATEST = FAMILY.add(scalar(
                    "Greatest",
                    arguments -> arguments.isEmpty() ? null : compared(arguments),
                    (values, type) -> extreme(values, type, 1))
            .with(GIVES_AN_ARGUMENT, NEVER_FOLDED, PORTABLE)
            .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark,MySQL {0}
                    PostgreSQL,DuckDB,Spark,MySQL        GREATEST({*})
                    SQLite                               MAX({*})
                    """));

    public static final ScalarFunction LEAST = FAMILY.add(scalar(
                    "Least",
                    arguments -> arguments.isEmpty() ? null : compared(arguments),
                    (values, type) -> extreme(values, type, -1))
            .with(GIVES_AN_ARGUMENT, NEVER_FOLDED, PORTABLE)
            .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark,MySQL {0}
                    PostgreSQL,DuckDB,Spark,MySQL        LEAST({*})
                    SQLite                               MIN({*})
                    """));

    public static final ScalarFunction BETWEEN =
            FAMILY.add(scalar("Between", ConditionalFunctions::betweenSignature, ConditionalFunctions::between)
                    .with(NEVER_FOLDED, PORTABLE)
                    .spelled("DuckDB,SQLite,Spark,MySQL ({0} BETWEEN {1} AND {2})"));

    public static final ScalarFunction IIF = FAMILY.add(scalar(
                    "IIf", ConditionalFunctions::choiceSignature, ConditionalFunctions::choose)
            .with(LAZY, GIVES_AN_ARGUMENT, RESPECTS_EQUALITY, PORTABLE)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL CASE {0} WHEN TRUE THEN {1} WHEN FALSE THEN {2} END"));

    public static final ScalarFunction NULL_IF =
            FAMILY.add(scalar("NullIf", ConditionalFunctions::nullIfSignature, ConditionalFunctions::nullIf)
                    .with(STRICT_IN_FIRST, GIVES_THE_FIRST, RESPECTS_EQUALITY, PORTABLE)
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL NULLIF({0}, {1})"));

    private ConditionalFunctions() {}

    private static @Nullable Signature alike(List<Operand> arguments) {
        Type common = CommonTypes.ofAll(arguments);
        return common == null ? null : new Signature(Collections.nCopies(arguments.size(), common), common, LEAKPROOF);
    }

    private static @Nullable Signature compared(List<Operand> arguments) {
        Signature alike = alike(arguments);
        return alike == null ? null : new Signature(alike.parameters(), alike.result(), comparing(alike.result()));
    }

    private static FunctionTraits comparing(Type type) {
        return type.hasLeakproofComparison() ? LEAKPROOF : FunctionTraits.PURE;
    }

    private static @Nullable Object firstNotNull(List<@Nullable Object> values, Type result) {
        Object value = null;
        for (int i = 0; i < values.size() && value == null; i++) {
            value = values.get(i);
        }
        return value;
    }

    private static @Nullable Signature choiceSignature(List<Operand> arguments) {
        if (arguments.size() != 3 || !CommonTypes.widens(arguments.get(0).type(), Type.BOOLEAN)) {
            return null;
        }
        Type common = CommonTypes.ofAll(arguments.subList(1, 3));
        return common == null ? null : new Signature(List.of(Type.BOOLEAN, common, common), common, LEAKPROOF);
    }

    private static @Nullable Object choose(List<@Nullable Object> values, Type result) {
        return values.get(0) instanceof Boolean condition ? values.get(condition ? 1 : 2) : null;
    }

    /** Exact numbers are compared with no cast, so the first keeps its type. */
    private static @Nullable Signature nullIfSignature(List<Operand> arguments) {
        if (arguments.size() != 2) {
            return null;
        }
        Type first = arguments.get(0).type();
        Type second = arguments.get(1).type();
        return first.isExactNumeric() && second.isExactNumeric()
                ? new Signature(List.of(first, second), first, comparing(first.isInteger() ? second : first))
                : compared(arguments);
    }

    private static @Nullable Object nullIf(List<@Nullable Object> values, Type result) {
        Object value = values.get(0);
        Object unwanted = values.get(1);
        return value != null && unwanted != null && Values.compare(value, unwanted, result) == 0 ? null : value;
    }

    private static @Nullable Object extreme(List<@Nullable Object> values, Type type, int direction) {
        return values.stream()
                .filter(Objects::nonNull)
                .max((first, second) -> direction * Values.compare(first, second, type))
                .orElse(null);
    }

    private static @Nullable Signature betweenSignature(List<Operand> arguments) {
        Signature alike = arguments.size() == 3 ? alike(arguments) : null;
        return (alike == null
                        || alike.result().isOpaque()
                        || !alike.result().collation().isEmpty())
                ? null
                : new Signature(alike.parameters(), Type.BOOLEAN, comparing(alike.result()));
    }

    /** {@code x ≥ low ∧ x ≤ high}, with x evaluated once. */
    private static @Nullable Object between(List<@Nullable Object> values, Type result) {
        Object value = values.get(0);
        Object low = values.get(1);
        Object high = values.get(2);
        if (value == null) {
            return null;
        }
        Type type = LiteralOperand.of(value).type();
        boolean outside = (low != null && Values.compare(value, low, type) < 0)
                || (high != null && Values.compare(value, high, type) > 0);
        return outside ? Boolean.FALSE : (low == null || high == null) ? null : Boolean.TRUE;
    }
}
