package com.darkcollective.relix.bench.task;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** Walks any optimizer's plans without recursion, so that only the optimizer itself can overflow the stack. */
public final class PostOrder {
    private PostOrder() {}

    /** Every node, each after its children, and those from left to right. */
    public static <N> List<N> of(N root, Function<N, List<N>> children) {
        List<N> order = new ArrayList<>();
        Deque<N> unvisited = new ArrayDeque<>(List.of(root));
        while (!unvisited.isEmpty()) {
            N node = unvisited.pop();
            order.add(node);
            children.apply(node).forEach(unvisited::push);
        }
        Collections.reverse(order);
        return order;
    }
}
