package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Random trees of joins of every kind, over the tables T0, T1 and so on, in the notation. */
final class RandomJoins {
    /** A relation, and the tables whose columns it has. */
    private record Draft(String text, List<Integer> visible) {}

    private static final List<String> KINDS = List.of("⨝", "⨝", "⨝", "⟕", "⟕", "⟕", "⟖", "⟗", "⟗", "⋉", "▷", "×");

    private final Random random;
    private final List<String> kinds;

    RandomJoins(long seed) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        // A few kinds to a tree, so that runs of one kind are common.
        this.kinds = IntStream.range(0, 3).mapToObj(i -> pick(KINDS)).toList();
    }

    static String tables(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "table T%d (a%<d: INTEGER, b%<d: INTEGER);".formatted(i))
                .collect(Collectors.joining("\n"));
    }

    String tree(int tables) {
        return over(0, tables).text();
    }

    private Draft over(int from, int to) {
        if (to - from == 1) {
            return new Draft("T" + from, List.of(from));
        }
        int split = from + 1 + random.nextInt(to - from - 1);
        Draft left = over(from, split);
        Draft right = over(split, to);
        String kind = pick(kinds);
        String condition = kind.equals("×") ? "" : conjunct(left, right);
        while (!kind.equals("×") && random.nextInt(4) == 0) {
            condition += " ∧ " + conjunct(left, right);
        }
        return new Draft(
                "(%s %s %s %s)".formatted(left.text(), kind, condition, right.text()),
                "⋉▷".contains(kind) ? left.visible() : Lists.concat(left.visible(), right.visible()));
    }

    private String conjunct(Draft left, Draft right) {
        String either = column(random.nextBoolean() ? left : right);
        String form = switch (random.nextInt(16)) {
            case 0 -> "%s IS NOT DISTINCT FROM %s";
            case 1, 2 -> "(%s = %s ∨ %1$s IS NULL)";
            case 3, 4 -> "(%s = %s ∨ %2$s IS NULL)";
            case 5 -> "(%s = %s ∨ %s = 1)";
            case 6 -> "(%3$s IS NULL ∨ %3$s = 1)";
            case 7 -> "2 / %s >= %s";
            case 8 -> "%s <= %s";
            default -> "%s = %s";
        };
        return form.formatted(column(left), column(right), either);
    }

    private String column(Draft of) {
        return (random.nextInt(4) == 0 ? "b" : "a") + pick(of.visible());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
