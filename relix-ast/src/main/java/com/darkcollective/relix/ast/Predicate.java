package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that is true, false or unknown. {@link Predicates#of} makes one of any boolean operand. */
public abstract sealed class Predicate extends Operand
        permits ComparisonPredicate,
                AndPredicate,
                OrPredicate,
                NotPredicate,
                NullPredicate,
                TruthPredicate,
                InPredicate,
                LikePredicate,
                ExistsPredicate,
                QuantifiedPredicate,
                ValuePredicate {
    protected Predicate(
            Kind kind, int effects, List<Operand> operands, @Nullable RelNode relation, SourceLocation location) {
        super(kind, Type.BOOLEAN, effects, operands, relation, location);
    }
}
