package com.darkcollective.relix.optimizer.internal.reorder;

import static com.darkcollective.relix.ast.Kind.FULL_OUTER_JOIN;
import static com.darkcollective.relix.ast.Kind.LEFT_OUTER_JOIN;

import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * Says where a join may go, in a region of up to 64 inputs. For each join beneath it with which it cannot trade places, it
 * gets a rule that keeps the two in their order. This is CD-C, of Moerkotte, Fender and Eich (2013).
 */
final class ConflictDetector {
    /** A join that has any of {@code ifAny} beneath it must have all of {@code thenAll}. */
    record Rule(long ifAny, long thenAll) {
        boolean holdsOf(long inputs) {
            return !Subsets.overlap(ifAny, inputs) || Subsets.isWithin(thenAll, inputs);
        }
    }

    /** The inputs that a join needs wherever it goes, and the rules that those do not settle. */
    record Eligibility(long needs, List<Rule> rules) {}

    /** A join, the inputs that it reads, and the sets of inputs whose padded rows its condition rejects. */
    private record Operator(WrittenJoin join, long reads, List<Long> rejected) {
        boolean is(Kind kind) {
            return join.kind() == kind;
        }

        boolean isOuter() {
            return is(LEFT_OUTER_JOIN) || is(FULL_OUTER_JOIN);
        }

        boolean rejects(long padded) {
            return Lists.any(rejected, set -> Subsets.isWithin(set, padded));
        }

        /** A side of which the condition reads nothing is needed whole. */
        long needsOf(long side) {
            return Subsets.overlap(reads, side) ? reads & side : side;
        }
    }

    private final Region region;
    private final List<Operator> operators = new ArrayList<>();

    ConflictDetector(Region region) {
        this.region = region;
        for (WrittenJoin join : region.joins()) {
            operators.add(operator(join));
        }
    }

    private Operator operator(WrittenJoin join) {
        long reads = 0;
        List<Long> rejected = new ArrayList<>();
        for (Predicate conjunct : join.conjuncts()) {
            reads |= Subsets.of(Hypergraph.inputsAwaited(region, join, conjunct));
            for (List<Column> columns : NullRejection.rejectedSets(conjunct)) {
                if (Lists.all(columns, column -> region.ownerOf(column) >= 0)) {
                    rejected.add(columns.stream()
                            .mapToLong(column -> Subsets.of(region.ownerOf(column)))
                            .reduce(0, (some, more) -> some | more));
                }
            }
        }
        return new Operator(join, reads, rejected);
    }

    /** Of an outer, semi- or anti-join, by its place among the region's joins. */
    Eligibility ofJoin(int join) {
        Operator operator = operators.get(join);
        return eligibility(
                operator,
                operator.needsOf(operator.join().left())
                        | operator.needsOf(operator.join().right()));
    }

    /** The inputs needed by one conjunct of an inner join, which reads these. No edge can break the rules that remain. */
    long needsOfConjunct(int join, long reads) {
        return eligibility(operators.get(join), reads).needs();
    }

    private Eligibility eligibility(Operator upper, long reads) {
        List<Rule> rules = new ArrayList<>();
        for (Operator lower : operators) {
            long left = lower.join().left();
            long right = lower.join().right();
            boolean onLeft = Subsets.isWithin(left | right, upper.join().left());
            if (!onLeft && !Subsets.isWithin(left | right, upper.join().right())) {
                continue;
            }
            if (!(onLeft ? associate(lower, upper, right) : exchangeOnRight(upper, lower, right))) {
                rules.add(new Rule(right, lower.needsOf(left)));
            }
            if (!(onLeft ? exchangeOnLeft(lower, upper, left) : associate(upper, lower, left))) {
                rules.add(new Rule(left, lower.needsOf(right)));
            }
        }
        long needs = reads;
        for (long before = 0; before != needs; ) {
            before = needs;
            for (Rule rule : rules) {
                needs |= rule.holdsOf(needs) ? 0 : rule.thenAll();
            }
        }
        long all = needs;
        rules.removeIf(rule -> Subsets.isWithin(rule.thenAll(), all));
        return new Eligibility(all, rules);
    }

    /** (X a Y) b Z ≡ X a (Y b Z), where b reads nothing of X. */
    private static boolean associate(Operator a, Operator b, long y) {
        return switch (a.join().kind()) {
            case THETA_JOIN -> !b.is(FULL_OUTER_JOIN);
            case LEFT_OUTER_JOIN -> b.is(LEFT_OUTER_JOIN) && b.rejects(y);
            case FULL_OUTER_JOIN -> b.isOuter() && b.rejects(y) && (b.is(LEFT_OUTER_JOIN) || a.rejects(y));
            default -> false;
        };
    }

    /** (X a Y) b Z ≡ (X b Z) a Y, where b reads nothing of Y. */
    private static boolean exchangeOnLeft(Operator a, Operator b, long x) {
        return (!a.is(FULL_OUTER_JOIN) || (b.isOuter() && b.rejects(x)))
                && (!b.is(FULL_OUTER_JOIN) || (a.isOuter() && a.rejects(x)));
    }

    /** X a (Y b Z) ≡ Y b (X a Z), where a reads nothing of Y. */
    private static boolean exchangeOnRight(Operator a, Operator b, long z) {
        return (a.join().isInner() && b.join().isInner())
                || (a.is(FULL_OUTER_JOIN) && b.is(FULL_OUTER_JOIN) && a.rejects(z) && b.rejects(z));
    }
}
