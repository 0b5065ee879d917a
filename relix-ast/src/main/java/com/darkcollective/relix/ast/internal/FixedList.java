package com.darkcollective.relix.ast.internal;

import static java.util.Objects.requireNonNull;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The immutable list that nodes hold. {@code List.of} has two classes, and a call that meets both of them and
 * {@code ArrayList} cannot be inlined. This is one class for every length.
 */
@SuppressWarnings("unchecked") // Only items of the type are ever stored.
public final class FixedList<T> extends AbstractList<T> implements RandomAccess {
    private static final FixedList<?> EMPTY = new FixedList<>(0, null, null, null);

    private final int size;

    /** Most lists have one item or two, and need no array. */
    private final @Nullable Object first, second;

    private final Object @Nullable [] all;

    private FixedList(int size, @Nullable Object first, @Nullable Object second, Object @Nullable [] all) {
        this.size = size;
        this.first = first;
        this.second = second;
        this.all = all;
    }

    public static <T> FixedList<T> of() {
        return (FixedList<T>) EMPTY;
    }

    public static <T> FixedList<T> of(T only) {
        return new FixedList<>(1, requireNonNull(only), null, null);
    }

    public static <T> FixedList<T> of(T first, T second) {
        return new FixedList<>(2, requireNonNull(first), requireNonNull(second), null);
    }

    /** Takes over an array with no null in it, which the caller must not change again. */
    public static <T> FixedList<T> over(T[] items) {
        return switch (items.length) {
            case 0 -> of();
            case 1 -> of(items[0]);
            case 2 -> of(items[0], items[1]);
            default -> new FixedList<>(items.length, null, null, items);
        };
    }

    public static <T> FixedList<T> copyOf(List<? extends T> items) {
        return items instanceof FixedList<? extends T> fixed ? (FixedList<T>) fixed : copy(items);
    }

    private static <T> FixedList<T> copy(List<? extends T> items) {
        int size = items.size();
        if (size <= 2) {
            return size == 0 ? of() : size == 1 ? of(items.get(0)) : of(items.get(0), items.get(1));
        }
        Object[] copy = items.toArray();
        for (Object item : copy) {
            requireNonNull(item);
        }
        return over((T[]) copy);
    }

    public static <T, R> FixedList<R> map(List<T> items, Function<? super T, ? extends R> function) {
        R[] mapped = (R[]) new Object[items.size()];
        for (int i = 0; i < mapped.length; i++) {
            mapped[i] = function.apply(items.get(i));
        }
        return over(mapped);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isEmpty() {
        return size == 0;
    }

    @Override
    @SuppressWarnings("NullAway") // No item within the size is null.
    public T get(int index) {
        return (T) (all != null ? all[index] : Objects.checkIndex(index, size) == 0 ? first : second);
    }

    @Override
    public int indexOf(@Nullable Object item) {
        for (int i = 0; item != null && i < size; i++) {
            if (item == get(i) || item.equals(get(i))) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public boolean contains(@Nullable Object item) {
        return indexOf(item) >= 0;
    }

    @Override
    public Object[] toArray() {
        return Arrays.copyOf(all != null ? all : new Object[] {first, second}, size, Object[].class);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        for (int i = 0; i < size; i++) {
            action.accept(get(i));
        }
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < size;
            }

            @Override
            public T next() {
                if (next == size) {
                    throw new NoSuchElementException();
                }
                return get(next++);
            }
        };
    }
}
