package com.darkcollective.relix.ast.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Operations on the immutable lists that nodes hold. */
public final class Lists {
    private Lists() {}

    /** Rewrites each item in order. Returns {@code items} itself when none changes. */
    public static <T> List<T> rewrite(List<T> items, UnaryOperator<T> rewrite) {
        for (int i = 0; i < items.size(); i++) {
            T item = items.get(i);
            T rewritten = rewrite.apply(item);
            if (rewritten != item) {
                return rewriteAfter(i, rewritten, items, rewrite);
            }
        }
        return items;
    }

    /** Apart from the loop that finds no change, so that that is small enough to be inlined. */
    private static <T> List<T> rewriteAfter(int position, T item, List<T> items, UnaryOperator<T> rewrite) {
        if (items.size() == 1) {
            return FixedList.of(item);
        }
        if (items.size() == 2) {
            return position == 0 ? FixedList.of(item, rewrite.apply(items.get(1))) : FixedList.of(items.get(0), item);
        }
        @SuppressWarnings("unchecked") // Only a list sees the array.
        T[] changed = (T[]) items.toArray();
        changed[position] = item;
        for (int rest = position + 1; rest < changed.length; rest++) {
            changed[rest] = rewrite.apply(changed[rest]);
        }
        return FixedList.over(changed);
    }

    public static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> function) {
        List<R> mapped = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            mapped.add(function.apply(items.get(i)));
        }
        return mapped;
    }

    /** The items that pass a test. Returns {@code items} itself when all do. */
    public static <T> List<T> filter(List<T> items, java.util.function.Predicate<? super T> test) {
        int first = 0;
        while (first < items.size() && test.test(items.get(first))) {
            first++;
        }
        if (first == items.size()) {
            return items;
        }
        List<T> passed = new ArrayList<>(items.size() - 1);
        for (int i = 0; i < items.size(); i++) {
            if (i < first || (i > first && test.test(items.get(i)))) {
                passed.add(items.get(i));
            }
        }
        return passed;
    }

    /** Combines the items at each position of two lists of one length. */
    public static <A, B, R> List<R> zip(List<A> first, List<B> second, BiFunction<A, B, R> combine) {
        List<R> combined = new ArrayList<>(first.size());
        for (int i = 0; i < first.size(); i++) {
            combined.add(combine.apply(first.get(i), second.get(i)));
        }
        return combined;
    }

    /** Like a stream's {@code anyMatch}, at a fraction of its cost on a short list. */
    public static <T> boolean any(List<T> items, java.util.function.Predicate<? super T> test) {
        for (int i = 0; i < items.size(); i++) {
            if (test.test(items.get(i))) {
                return true;
            }
        }
        return false;
    }

    public static <T> boolean all(List<T> items, java.util.function.Predicate<? super T> test) {
        for (int i = 0; i < items.size(); i++) {
            if (!test.test(items.get(i))) {
                return false;
            }
        }
        return true;
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }
}
