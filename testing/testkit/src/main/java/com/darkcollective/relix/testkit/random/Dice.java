package com.darkcollective.relix.testkit.random;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded choices. */
public final class Dice {
    /** One way to make something, and how likely it is beside the others. */
    public record Option<T>(int weight, Supplier<T> make) {}

    private SplittableRandom random;

    public Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Goes on as new dice with this seed would. */
    void restart(long seed) {
        random = new SplittableRandom(seed);
    }

    public static <T> Option<T> weight(int weight, Supplier<T> make) {
        return new Option<>(weight, make);
    }

    @SafeVarargs
    public final <T> T choose(Option<T>... options) {
        int total = 0;
        for (Option<T> option : options) {
            total += option.weight();
        }
        int roll = random.nextInt(total);
        int chosen = 0;
        while (roll >= options[chosen].weight()) {
            roll -= options[chosen++].weight();
        }
        return options[chosen].make().get();
    }

    public boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    /** A number from {@code least} to {@code most}, both included. */
    public int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    @SafeVarargs
    public final <T> T oneOf(T... items) {
        return items[random.nextInt(items.length)];
    }

    public <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    /** Different items in a random order; fewer than {@code least} only if there are no more. */
    public <T> List<T> some(List<T> items, int least, int most) {
        List<T> left = new ArrayList<>(items);
        List<T> taken = new ArrayList<>();
        for (int count = between(least, most); count > 0 && !left.isEmpty(); count--) {
            taken.add(left.remove(random.nextInt(left.size())));
        }
        return taken;
    }

    public <T> List<T> repeat(int least, int most, Supplier<T> make) {
        List<T> made = new ArrayList<>();
        for (int count = between(least, most); count > 0; count--) {
            made.add(make.get());
        }
        return made;
    }

    /** Makes something twice from the same choices. */
    public <T> List<T> twice(Supplier<T> make) {
        long seed = random.nextLong();
        random = new SplittableRandom(seed);
        T first = make.get();
        random = new SplittableRandom(seed);
        return List.of(first, make.get());
    }
}
