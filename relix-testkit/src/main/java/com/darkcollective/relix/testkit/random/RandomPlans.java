package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;

/**
 * Makes well-typed plans over every operator and expression, each with a schema of its own, in the shapes that make
 * rules fire and that trap the careless ones.
 *
 * <p>A plan has one right answer, up to ties in its order and to equal values such as 1.0 and 1.00: a limit or a window
 * that depends on order has a total one, no floating-point numbers are summed, and nothing tells apart equal values of
 * which an operator was free to keep either.
 */
public final class RandomPlans {
    private final int size;
    private final boolean isVolatile;

    private RandomPlans(int size, boolean isVolatile) {
        this.size = size;
        this.isVolatile = isVolatile;
    }

    /** Plans of up to about a dozen operators, with nothing volatile. */
    public static RandomPlans standard() {
        return new RandomPlans(8, false);
    }

    /** Makes at most this many choices of an operator or a shape, subqueries apart. Smaller plans fail more readably. */
    public RandomPlans withSize(int choices) {
        return new RandomPlans(choices, isVolatile);
    }

    /** Also uses {@code Rand()} and SAMPLE without a seed. */
    public RandomPlans withVolatileCalls() {
        return new RandomPlans(size, true);
    }

    /** A seed always gives the same plan. */
    public RandomPlan generate(long seed) {
        Generator generator = new Generator(new Dice(seed), isVolatile);
        generator.catalog.declareQueries();
        RelNode query = generator.relations.query(size).node();
        SymbolTable symbols = generator.catalog.symbols();
        return new RandomPlan(seed, symbols, Binder.bind(query, symbols).plan());
    }
}
