package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Lexicon;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Standard SQL, from which each engine's class says how it departs. An instance serves one statement. */
public abstract class Dialect implements Lexicon {
    private final String name;
    private final Set<Capability> capabilities;
    private final Map<Size, Integer> limits;
    private final Set<String> warnings = new LinkedHashSet<>();
    private boolean ownCollation;

    Dialect(String name, Set<Capability> capabilities, Map<Size, Integer> limits) {
        this.name = name;
        this.capabilities = capabilities;
        this.limits = limits;
    }

    public final boolean can(Capability capability) {
        return capabilities.contains(capability);
    }

    public final void keepOwnCollation() {
        ownCollation = true;
    }

    public final Set<String> warnings() {
        return warnings;
    }

    public final UnsupportedSqlException unsupported(String what, String why, AstNode node) {
        return new UnsupportedSqlException("cannot write " + what + " for " + name + ": " + why, node.location());
    }

    @Override
    public final void reached(Size what, int amount) {
        Integer limit = limits.get(what);
        if (limit != null && amount > limit) {
            warnings.add("the statement passes " + name + "'s limit on " + what.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ", which is " + limit);
        }
    }

    @Override
    public String identifier(Name identifier) {
        return '"' + identifier.text().replace("\"", "\"\"") + '"';
    }

    @Override
    public String parameter(int number) {
        return "$" + number;
    }

    @Override
    public boolean namesValues() {
        return true;
    }

    /** Whether ordering values of this type takes a COLLATE. */
    public boolean needsCollation(Type type) {
        return !ownCollation && !type.label().isEmpty();
    }

    /** A value, as it is written where its order matters. */
    public Fragment ordered(Fragment value, Type type) {
        return value;
    }

    /** What follows a sort key. */
    public String direction(SortOrder order) {
        return (order.isDescending() ? " DESC" : "") + (order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }

    /** The LIMIT and OFFSET clauses, or null if they limit nothing. */
    public @Nullable Fragment limit(LimitNode node, Function<Operand, Fragment> write) {
        List<Fragment> clauses = new ArrayList<>();
        if (!(node.count() instanceof LiteralOperand count && count.isNull())) {
            clauses.add(Fragment.atom("LIMIT ", write.apply(node.count())));
        }
        if (!(node.offset() instanceof LiteralOperand) || node.constantOffset().orElse(0) > 0) {
            clauses.add(Fragment.atom("OFFSET ", write.apply(node.offset())));
        }
        return clauses.isEmpty() ? null : Fragment.joined(Precedence.ATOM, " ", clauses);
    }

    /** A clause that limits nothing, but past which the engine moves no filter. Null if it has none. */
    public @Nullable Fragment fence() {
        return Fragment.atom("OFFSET 0");
    }

    /** An expression that fails with this message when it is evaluated. */
    public Fragment raise(String message) {
        return Fragment.call("error", string(message));
    }

    /** A value that the engine must take as having precisely this type, as in the terms of a recursion. */
    public Fragment exactly(Type type, Fragment value) {
        return value;
    }

    public Fragment typedParameter(Fragment placeholder, Type type) {
        return placeholder;
    }

    Fragment string(String text) {
        return Fragment.atom("'" + text.replace("'", "''") + "'");
    }

    String type(Type type) {
        return switch (type.kind()) {
            case STRING -> "VARCHAR";
            case DOUBLE -> "DOUBLE PRECISION";
            case DECIMAL -> type.precision() == 0 ? "NUMERIC" : type.toString();
            default -> type.toString();
        };
    }

    public Fragment literal(LiteralOperand literal) {
        Object value = literal.value();
        Type type = literal.type();
        if (value == null) {
            return type.kind() == TypeKind.NULL ? Fragment.atom("NULL") : Fragment.atom("CAST(NULL AS ", type(type), ")");
        }
        String text = LiteralText.format(type, value);
        if (type.isExactNumeric()) {
            return Fragment.of(text.startsWith("-") ? Precedence.SIGN : Precedence.ATOM, text);
        }
        if (value instanceof Boolean truth) {
            return Fragment.atom(truth ? "TRUE" : "FALSE");
        }
        return type.isText() ? string(text) : Fragment.atom("CAST(", string(text), " AS ", type(type), ")");
    }

    public Fragment cast(CastOperand cast, Fragment value) {
        return Fragment.atom("CAST(", value, " AS ", type(cast.type()), ")");
    }

    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        ArithmeticOperator operator = arithmetic.operator();
        return Fragment.binary(operator == ArithmeticOperator.ADD || operator == ArithmeticOperator.SUBTRACT ? Precedence.SUM : Precedence.PRODUCT, left, operator.symbol(), right);
    }

    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        Fragment test = Fragment.binary(Precedence.COMPARISON, value, (like.isNegated() ? "NOT " : "") + (like.ignoresCase() ? "ILIKE" : "LIKE"), pattern);
        return like.escape().isEmpty() ? test : Fragment.of(Precedence.COMPARISON, test, " ESCAPE ", string(like.escape()));
    }

    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        return Fragment.call(call.name().text(), arguments);
    }

    public Fragment aggregate(WrittenAggregate aggregate) {
        return aggregate.as(aggregate.call().name().text(), aggregate.arguments());
    }

    /** The bits that say which of these keys a grouping set omits, the last key's being the lowest. */
    public Fragment grouping(List<Fragment> keys) {
        return Fragment.call("GROUPING", keys);
    }

    /** The ORDER BY of a window that has none, where the engine insists on one. */
    public @Nullable Fragment noWindowOrder(WindowCall call) {
        return null;
    }

    /** The frame clause, or null for the default. */
    public @Nullable Fragment frame(WindowCall call) {
        WindowFrame frame = call.frame();
        if (frame.equals(WindowFrame.DEFAULT)) {
            return null;
        }
        String exclusion = frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(frame.exclusion());
        return Fragment.atom(frame.unit() + " BETWEEN ", bound(frame.start(), frame.startOffset()), " AND ", bound(frame.end(), frame.endOffset()), exclusion);
    }

    private Fragment bound(WindowFrame.Bound bound, @Nullable LiteralOperand offset) {
        return offset == null ? Fragment.atom(words(bound)) : Fragment.atom(literal(offset), " ", words(bound));
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }
}
