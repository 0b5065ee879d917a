package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one query did on one database: it gave an answer, or else it failed. */
public final class Outcome {
    private final @Nullable Answer answer;
    private final @Nullable EvaluationException failure;

    Outcome(@Nullable Answer answer, @Nullable EvaluationException failure) {
        this.answer = answer;
        this.failure = failure;
    }

    public Optional<Answer> answer() {
        return Optional.ofNullable(answer);
    }

    public Optional<EvaluationException> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public String toString() {
        return answer == null
                ? "error: " + failure().orElseThrow().problem()
                : Lists.map(answer.rows(), row -> Inserts.row(Lists.map(answer.columns(), Column::type), row))
                        .toString();
    }
}
