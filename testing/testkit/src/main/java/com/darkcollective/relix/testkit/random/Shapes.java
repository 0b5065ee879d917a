package com.darkcollective.relix.testkit.random;

import java.util.List;

/** The shapes that a family of rules needs, and that chance alone would seldom make. Each line is as likely as another. */
final class Shapes {
    /** Makes a relation in about {@code size} choices. */
    @FunctionalInterface
    interface Shape {
        Draft make(Generator make, int size, Sight sight);
    }

    private static final List<Shape> ALL = List.of(
            (make, size, sight) -> new GroupingShapes(make).any(sight),
            (make, size, sight) -> new GroupingShapes(make).whole(),
            WithShapes::any,
            WithShapes::any,
            UnnestingShapes::any,
            UnnestingShapes::any,
            (make, size, sight) -> new TopShapes(make, sight).top(),
            (make, size, sight) -> new TopShapes(make, sight).idle(),
            (make, size, sight) -> new KeyShapes(make).lookups(sight),
            (make, size, sight) -> new KeyShapes(make).report(sight),
            (make, size, sight) -> new KeyShapes(make).onOneTable(sight));

    private Shapes() {}

    static Draft any(Generator make, int size, Sight sight) {
        return make.dice.pick(ALL).make(make, size, sight);
    }
}
