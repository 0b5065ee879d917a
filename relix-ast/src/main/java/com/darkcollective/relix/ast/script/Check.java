package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import org.jspecify.annotations.Nullable;

/** A CHECK constraint: the promise that a condition, which reads a table's columns by name, is false of no row. Immutable. */
public final class Check {
    private final @Nullable Name name;
    private final Predicate condition;
    private final boolean trusted;

    private Check(@Nullable Name name, Predicate condition, boolean trusted) {
        this.name = name;
        this.condition = condition;
        this.trusted = trusted;
    }

    /** One that always holds. */
    public static Check of(Operand condition) {
        return new Check(null, Predicates.of(condition), true);
    }

    public Check withName(Name constraint) {
        return new Check(constraint, condition, trusted);
    }

    public Check withCondition(Operand other) {
        return new Check(name, Predicates.of(other), trusted);
    }

    public Check withTrusted(boolean on) {
        return new Check(name, condition, on);
    }

    public @Nullable Name name() {
        return name;
    }

    /** It may be NULL for a row, as well as true. */
    public Predicate condition() {
        return condition;
    }

    /** Whether it holds of every row. One that is {@code NOT VALID} or {@code NOT ENFORCED} need not. */
    public boolean isTrusted() {
        return trusted;
    }

    @Override
    public String toString() {
        return "CHECK (" + condition + ")" + (trusted ? "" : " NOT VALID");
    }
}
