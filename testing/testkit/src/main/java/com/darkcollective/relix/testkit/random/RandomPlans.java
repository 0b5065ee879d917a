package com.darkcollective.relix.testkit.random;

import org.jspecify.annotations.Nullable;

/**
 * Makes well-typed plans over every operator and expression, each with a schema of its own, in the shapes that make
 * rules fire and that trap the careless ones.
 *
 * <p>A plan has one right answer, up to ties in its order and to equal values such as 1.0 and 1.00: a limit or a window
 * that depends on order has a total one, no floating-point numbers are summed, and nothing tells apart equal values of
 * which an operator was free to keep either.
 */
public final class RandomPlans {
    public static final int PLANS_TO_A_SCHEMA = 20;

    private final int size;
    private final boolean isVolatile;
    private final boolean isBulk;

    @SuppressWarnings("ThreadLocalUsage") // Each configuration makes other schemas.
    private final ThreadLocal<@Nullable Schema> lastSchema = new ThreadLocal<>();

    private RandomPlans(int size, boolean isVolatile, boolean isBulk) {
        this.size = size;
        this.isVolatile = isVolatile;
        this.isBulk = isBulk;
    }

    /** Plans of up to about a dozen operators, with nothing volatile. */
    public static RandomPlans standard() {
        return new RandomPlans(8, false, false);
    }

    /** Makes at most this many choices of an operator or a shape, subqueries apart. Smaller plans fail more readably. */
    public RandomPlans withSize(int choices) {
        return new RandomPlans(choices, isVolatile, isBulk);
    }

    /** Also uses {@code Rand()} and SAMPLE without a seed. */
    public RandomPlans withVolatileCalls() {
        return new RandomPlans(size, true, isBulk);
    }

    /**
     * Is quicker for seeds that are taken in order: each run of {@link #PLANS_TO_A_SCHEMA} shares its declarations. Their
     * tables come with rows, on which most of the plans give some.
     */
    public RandomPlans inBulk() {
        return new RandomPlans(size, isVolatile, true);
    }

    /** A seed always gives the same plan. */
    public RandomPlan generate(long seed) {
        if (!isBulk) {
            return declare(seed).plan(seed, size);
        }
        long run = Math.floorDiv(seed, PLANS_TO_A_SCHEMA);
        Schema schema = lastSchema.get();
        if (schema == null || schema.run() != run) {
            schema = new Schema(run, declare(run + Long.MIN_VALUE));
            lastSchema.set(schema);
        }
        schema.generator().dice.restart(seed);
        return schema.generator().plan(seed, size);
    }

    private Generator declare(long seed) {
        Generator generator = new Generator(new Dice(seed), isVolatile, isBulk);
        generator.catalog.declareQueries();
        return generator;
    }

    private record Schema(long run, Generator generator) {}
}
