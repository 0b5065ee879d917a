package com.darkcollective.relix.optimizer.internal.simplify;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PRED-002: moves a ¬ one level inward. Each of these laws holds in three-valued logic, and keeps the order of evaluation. */
final class Negations {
    private Negations() {}

    /** {@code ¬predicate} with no ¬ on top, or null if it has no such form. */
    static @Nullable Operand of(Predicate predicate) {
        SourceLocation at = predicate.location();
        if (predicate instanceof NotPredicate not) {
            return not.operand();
        }
        if (predicate instanceof ComparisonPredicate comparison) {
            boolean ordered = !comparison.left().type().isOpaque();
            return ordered
                    ? new ComparisonPredicate(
                            comparison.operator().negated(), comparison.left(), comparison.right(), at)
                    : null;
        }
        if (predicate instanceof NullPredicate test) {
            return new NullPredicate(test.value(), !test.isNegated(), at);
        }
        if (predicate instanceof TruthPredicate test) {
            return new TruthPredicate(test.tested(), test.truth(), !test.isNegated(), at);
        }
        if (predicate instanceof InPredicate in) {
            return new InPredicate(in.value(), in.members(), !in.isNegated(), at);
        }
        if (predicate instanceof LikePredicate like) {
            return new LikePredicate(
                    like.value(), like.pattern(), like.escape(), like.ignoresCase(), !like.isNegated(), at);
        }
        if (predicate instanceof QuantifiedPredicate quantified) {
            return new QuantifiedPredicate(
                    quantified.operands(),
                    quantified.operator().negated(),
                    quantified.quantifier() == Quantifier.ANY ? Quantifier.ALL : Quantifier.ANY,
                    quantified.relation(),
                    at);
        }
        if (predicate.kind() != Kind.AND && predicate.kind() != Kind.OR) {
            return null;
        }
        List<Operand> negated = Lists.map(predicate.operands(), part -> new NotPredicate(part, part.location()));
        return predicate.kind() == Kind.AND ? new OrPredicate(negated, at) : new AndPredicate(negated, at);
    }
}
