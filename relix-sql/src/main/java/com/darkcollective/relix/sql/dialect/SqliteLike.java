package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.TextFunctions;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * SQLite's LIKE ignores the case of ASCII letters, and its UPPER and LOWER know no others. So a match becomes a GLOB,
 * which for a constant pattern lists every case of each letter.
 */
final class SqliteLike {
    /** The last code point that has a case lies below this one. */
    private static final int CASELESS = 0x1F000;

    /** Made at its first use. */
    private static final class Cases {
        static final Map<Integer, String> LOWERED_FROM = sources(Character::toLowerCase);
        static final Map<Integer, String> RAISED_FROM = sources(Character::toUpperCase);

        private static Map<Integer, String> sources(IntUnaryOperator change) {
            Map<Integer, String> sources = new HashMap<>();
            for (int point = 0; point < CASELESS; point++) {
                if (change.applyAsInt(point) != point) {
                    sources.merge(change.applyAsInt(point), Character.toString(point), String::concat);
                }
            }
            return sources;
        }
    }

    static final ScalarFunction GLOB = CallWriter.internal("match glob");

    private SqliteLike() {}

    /** A test of {@code Lower(x)} or {@code Upper(x)} against a constant, as a call of {@link #GLOB} on x itself. */
    static Operand matching(Operand expression) {
        if (expression instanceof InPredicate in
                && isRecased(in.value())
                && !in.members().isEmpty()) {
            Predicate any = Predicates.or(Lists.map(
                    in.members(),
                    member -> new ComparisonPredicate(ComparisonOperator.EQUAL, in.value(), member, in.location())));
            return in.isVolatile() ? in : in.isNegated() ? new NotPredicate(any, in.location()) : matching(any);
        }
        LikePredicate like = expression instanceof LikePredicate given ? given : asLike(expression);
        if (like == null || like.ignoresCase() || !isRecased(like.operands().get(0))) {
            return expression;
        }
        FunctionCall recased = (FunctionCall) like.operands().get(0);
        String pattern = LikePatterns.restate(
                like, "*", "?", character -> sourcesOf(character, ScalarFunction.calledBy(recased)));
        if (pattern == null) {
            return expression;
        }
        Operand match = new FunctionCall(
                GLOB,
                List.of(recased.operands().get(0), LiteralOperand.of(pattern)),
                FunctionTraits.PURE,
                Type.BOOLEAN,
                like.location());
        return like.isNegated() ? new NotPredicate(match, like.location()) : match;
    }

    private static boolean isRecased(Operand value) {
        return value instanceof FunctionCall call
                && call.type().isPlainText()
                && call.has(FunctionProperty.CHANGES_CASE);
    }

    private static @Nullable LikePredicate asLike(Operand expression) {
        if (expression instanceof ComparisonPredicate test
                && (test.operator() == ComparisonOperator.EQUAL || test.operator() == ComparisonOperator.NOT_EQUAL)
                && isRecased(test.left())
                && test.right() instanceof LiteralOperand literal
                && literal.value() instanceof String text) {
            Operand pattern = LikePatterns.matchingOnly(text);
            return new LikePredicate(
                    test.left(), pattern, "!", false, test.operator() == ComparisonOperator.NOT_EQUAL, test.location());
        }
        return null;
    }

    /** A pattern for the characters that a function turns into this one. */
    private static String sourcesOf(String character, ScalarFunction function) {
        int point = character.codePointAt(0);
        String sources = (changed(point, function) == point ? character : "")
                + (function == TextFunctions.LOWER ? Cases.LOWERED_FROM : Cases.RAISED_FROM).getOrDefault(point, "")
                + (function == TextFunctions.CAPITALS && point == 'ẞ' ? "ß" : "");
        if (sources.equals(character)) {
            return quoted(character);
        }
        // No character lies outside that range.
        return sources.isEmpty() ? "[^\u0001-\uDBFF\uDFFF]" : "[" + sources + "]";
    }

    /** Whether each character either has no other case, or has only ASCII ones. A {@code k} has the Kelvin sign. */
    static boolean hasOnlyAsciiCases(String text) {
        return text.codePoints()
                .map(Character::toLowerCase)
                .allMatch(point ->
                        Cases.LOWERED_FROM.getOrDefault(point, "").chars().allMatch(other -> other < 0x80));
    }

    private static int changed(int point, ScalarFunction function) {
        return function == TextFunctions.LOWER
                ? Character.toLowerCase(point)
                : function == TextFunctions.CAPITALS && point == 'ß' ? 'ẞ' : Character.toUpperCase(point);
    }

    /** A constant in its new case, or null where the template must do. */
    static @Nullable Fragment recased(Sqlite sqlite, FunctionCall call) {
        ScalarFunction function = ScalarFunction.calledBy(call);
        if (call.operands().get(0) instanceof LiteralOperand literal && literal.value() instanceof String text) {
            int[] points =
                    text.codePoints().map(point -> changed(point, function)).toArray();
            return sqlite.string(new String(points, 0, points.length));
        }
        inAscii(sqlite, "this change of case", call);
        return null;
    }

    private static void inAscii(Sqlite sqlite, String what, AstNode node) {
        sqlite.approximate(what, "it knows the case of ASCII letters only", node);
    }

    static Fragment write(Sqlite sqlite, LikePredicate like, Fragment value, Fragment pattern) {
        String constant = LikePatterns.restate(
                like,
                "*",
                "?",
                character -> like.ignoresCase()
                        ? sourcesOf(
                                Character.toString(Character.toLowerCase(character.codePointAt(0))),
                                TextFunctions.LOWER)
                        : quoted(character));
        if (like.ignoresCase() && constant == null) {
            inAscii(sqlite, "an ILIKE whose pattern is not a constant", like);
            return sqlite.escaped(Dialect.match(like, value, "LIKE", pattern), like);
        }
        return Dialect.match(
                like, value, "GLOB", constant != null ? sqlite.string(constant) : glob(sqlite, pattern, like.escape()));
    }

    private static String quoted(String character) {
        return "*?[".contains(character) ? "[" + character + "]" : character;
    }

    /** Escaped characters are set aside as noncharacters while the wildcards are replaced. */
    private static Fragment glob(Sqlite sqlite, Fragment pattern, String escape) {
        List<String> escapable = escape.isEmpty() ? List.of() : List.of(escape, "%", "_");
        Fragment glob = pattern;
        for (int i = 0; i < escapable.size(); i++) {
            glob = Fragment.call(
                    "REPLACE", glob, sqlite.string(escape + escapable.get(i)), sqlite.character(0xFDD0 + i));
        }
        List<String> steps = List.of(escape, "", "[", "[[]", "*", "[*]", "?", "[?]", "%", "*", "_", "?");
        for (int i = escape.isEmpty() ? 2 : 0; i < steps.size(); i += 2) {
            glob = Fragment.call("REPLACE", glob, sqlite.string(steps.get(i)), sqlite.string(steps.get(i + 1)));
        }
        for (int i = 0; i < escapable.size(); i++) {
            glob = Fragment.call(
                    "REPLACE", glob, sqlite.character(0xFDD0 + i), sqlite.string(quoted(escapable.get(i))));
        }
        return glob;
    }
}
