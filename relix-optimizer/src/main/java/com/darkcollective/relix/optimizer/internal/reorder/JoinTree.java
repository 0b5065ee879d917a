package com.darkcollective.relix.optimizer.internal.reorder;

/** An order of joins, over the inputs of a region by their numbers. It does not say which side of a join is its left. */
sealed interface JoinTree {
    record Input(int number) implements JoinTree {}

    record Join(JoinTree first, JoinTree second) implements JoinTree {}
}
