package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Restates a constant LIKE pattern for an engine that has other wildcards or escapes. */
final class LikePatterns {
    private LikePatterns() {}

    /** The pattern with its wildcards replaced and its other characters quoted; null if it is not a sound constant. */
    static @Nullable String restate(
            LikePredicate like, String anyText, String anyCharacter, UnaryOperator<String> quote) {
        if (!(like.pattern() instanceof LiteralOperand literal && literal.value() instanceof String pattern)) {
            return null;
        }
        StringBuilder restated = new StringBuilder();
        boolean escaped = false;
        for (int point : pattern.codePoints().toArray()) {
            String character = Character.toString(point);
            if (!escaped && character.equals(like.escape())) {
                escaped = true;
                continue;
            }
            restated.append(
                    (escaped || (point != '%' && point != '_'))
                            ? quote.apply(character)
                            : point == '%' ? anyText : anyCharacter);
            escaped = false;
        }
        return escaped ? null : restated.toString();
    }

    /** The pattern that only this text matches, with {@code !} for its escape. */
    static Operand matchingOnly(String text) {
        return LiteralOperand.of(text.replaceAll("[%_!]", "!$0"));
    }
}
