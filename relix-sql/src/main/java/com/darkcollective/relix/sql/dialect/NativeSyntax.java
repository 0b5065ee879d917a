package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes an engine's own calls in the syntax in which they were read, so that it resolves each as it did. */
final class NativeSyntax {
    private static final Pattern OPERATOR = Pattern.compile("(?!.*(--|/\\*))[-+*/<>=~!@#%^&|?]++");
    private static final Pattern COMPARISON = Pattern.compile("[<>=]|<[=>]|>=");
    private static final Pattern SUBSCRIPTS = Pattern.compile("(\\[\\?{0,1}:?\\?{0,1}])++");
    private static final String WORD = "(?:[\\p{L}_][\\p{L}\\p{N}_]*+|\"(?:[^\"\\\\\\p{C}]|\"\")++\")";
    private static final String SIZE = "(?:\\(-?\\w++(?:,-?\\w++)*+\\))?";
    private static final Pattern TYPE = Pattern.compile(
            WORD + "(?:\\." + WORD + "| precision| varying|(?: (?:year|month|day|hour|minute|second|to)){1,3})?" + SIZE
                    + "(?: with(?:out)? time zone)?(?:\\[])?");
    private static final Pattern SESSION_VALUE =
            Pattern.compile("(CURRENT_|LOCAL)TIME(STAMP)?|CURRENT_(CATALOG|ROLE|SCHEMA)|(SESSION_)?USER");

    private final Dialect dialect;

    NativeSyntax(Dialect dialect) {
        this.dialect = dialect;
    }

    Fragment call(FunctionCall call, NativeFunction function, List<Fragment> written) {
        List<Fragment> arguments = typed(call.operands(), written);
        String word = function.word();
        return switch (function.syntax()) {
            case CALL, VARIADIC, ORDERED_SET -> Fragment.call(name(function), labelled(function, arguments, call));
            case OPERATOR ->
                arguments.size() == 1
                        ? Fragment.of(Precedence.CONCATENATION, operator(function, call), " ", atom(arguments, 0, call))
                        : infix(function, arguments, atom(arguments, 1, call), call);
            case ANY, ALL ->
                infix(function, arguments, Fragment.atom(function.syntax() + " (", array(arguments, call), ")"), call);
            case CAST -> Fragment.atom("CAST(", argument(arguments, 0, call), " AS ", checked(TYPE, word, call), ")");
            case WHOLE_ROW -> wholeRow(call, function.argumentNames(), arguments);
            case COLLATE -> Fragment.atom("(", atom(arguments, 0, call), " COLLATE ", dialect.quoted(word), ")");
            case FIELD -> Fragment.atom("(", argument(arguments, 0, call), ").", dialect.quoted(word));
            case SUBSCRIPT -> subscript(checked(SUBSCRIPTS, word, call), arguments, call);
            case FORM -> form(call, word, arguments);
        };
    }

    Fragment aggregate(WrittenAggregate aggregate, NativeFunction function) {
        AggregateCall call = aggregate.call();
        List<Fragment> arguments = labelled(function, typed(call.arguments(), aggregate.arguments()), call);
        Fragment order = aggregate.orderBy();
        if (function.syntax() != NativeFunction.Syntax.ORDERED_SET || order == null) {
            return aggregate.as(name(function), arguments.isEmpty() ? List.of(Fragment.atom("*")) : arguments);
        }
        return Fragment.atom(
                Fragment.call(name(function), arguments),
                " WITHIN GROUP (ORDER BY ",
                order,
                ")",
                aggregate.filter() == null ? "" : Fragment.atom(" FILTER (WHERE ", aggregate.filter(), ")"));
    }

    /** Bare, a string would have no type, and could choose another overload. */
    private static List<Fragment> typed(List<Operand> operands, List<Fragment> arguments) {
        return Lists.zip(
                operands,
                arguments,
                (operand, argument) -> operand.type().equals(Type.STRING)
                                && argument.level() < 0
                                && (operand.kind() == Kind.LITERAL || operand.kind() == Kind.ATTRIBUTE)
                        ? Fragment.atom(argument.atLeast(Precedence.ATOM), "::text")
                        : argument);
    }

    private String name(NativeFunction function) {
        return (function.schema().isEmpty() ? "" : dialect.quoted(function.schema()) + ".")
                + dialect.quoted(function.word());
    }

    private List<Fragment> labelled(NativeFunction function, List<Fragment> given, Operand call) {
        List<Fragment> arguments = new ArrayList<>(given);
        List<String> names = function.argumentNames();
        for (int i = 0, place = arguments.size() - names.size(); i < names.size(); i++, place++) {
            Fragment value = argument(arguments, place, call);
            arguments.set(place, Fragment.atom(dialect.quoted(names.get(i)), " => ", value));
        }
        if (function.syntax() == NativeFunction.Syntax.VARIADIC) {
            Fragment last = argument(arguments, arguments.size() - 1, call);
            arguments.set(arguments.size() - 1, Fragment.atom("VARIADIC ", last));
        }
        return arguments;
    }

    private Fragment operator(NativeFunction function, Operand call) {
        Fragment symbol = Fragment.operator(checked(OPERATOR, function.word(), call));
        return function.schema().isEmpty()
                ? symbol
                : Fragment.atom("OPERATOR(", dialect.quoted(function.schema()), ".", symbol, ")");
    }

    /** No operator binds more loosely than the precedence that it is given here. */
    private Fragment infix(NativeFunction function, List<Fragment> arguments, Fragment right, Operand call) {
        Precedence precedence =
                COMPARISON.matcher(function.word()).matches() ? Precedence.COMPARISON : Precedence.CONCATENATION;
        Fragment left = atom(arguments, 0, call);
        Type type = call.operands().get(0).type();
        return Fragment.of(
                precedence,
                type.isRow() ? dialect.compared(left, type) : left,
                " ",
                operator(function, call),
                " ",
                right);
    }

    /** In the parentheses of ANY, a bare subquery would be taken for its rows. */
    private Fragment array(List<Fragment> arguments, FunctionCall call) {
        Fragment array = argument(arguments, 1, call);
        Operand operand = call.operands().get(1);
        return array.has(Fragment.Trait.SUBQUERY) && operand.kind() != Kind.FUNCTION_CALL
                ? dialect.castTo(operand.type(), array, call)
                : array;
    }

    /** An alias alone is its item's row. Failing that, only a table's type or a subquery can give fields their names. */
    private Fragment wholeRow(FunctionCall call, List<String> names, List<Fragment> fields) {
        Source source = fields.isEmpty() ? null : fields.get(0).source();
        boolean whole = source != null && source.columns().equals(fields);
        if (!call.type().equals(TypeCatalog.RECORD)) {
            Fragment built = dialect.castTo(call.type(), Fragment.call("ROW", fields), call);
            RelationName table = source == null ? null : source.storedTable();
            return whole
                            && source != null
                            && table != null
                            && Type.named(TypeCatalog.typeName(table)).equals(call.type())
                    ? Fragment.row(source, built)
                    : built;
        }
        if (names.size() != fields.size()
                || Lists.any(fields, field -> field.has(Fragment.Trait.VOLATILE) || field.readsSeveralRows())) {
            throw dialect.unsupported("this whole row", "its fields must be named, and be columns of a subquery", call);
        }
        Fragment items = Fragment.list(
                Lists.zip(fields, names, (field, name) -> Fragment.atom(field, " AS ", dialect.quoted(name))));
        return Fragment.atom("(SELECT COALESCE(r.*) FROM (SELECT ", items, ") AS r)")
                .with(Fragment.Trait.SUBQUERY);
    }

    private Fragment subscript(String shape, List<Fragment> arguments, Operand call) {
        Fragment value = argument(arguments, 0, call);
        List<Object> parts = new ArrayList<>(List.of(value.source() != null ? value : Fragment.atom("(", value, ")")));
        String[] pieces = shape.split("\\?", -1);
        for (int i = 0; i < pieces.length; i++) {
            parts.add(i == 0 ? "" : argument(arguments, i, call));
            parts.add(pieces[i]);
        }
        return Fragment.atom(parts.toArray());
    }

    private Fragment form(FunctionCall call, String word, List<Fragment> arguments) {
        return switch (word) {
            case "ARRAY" ->
                arguments.isEmpty()
                        ? dialect.castTo(call.type(), Fragment.atom("ARRAY[]"), call)
                        : Fragment.atom("ARRAY[", Fragment.list(arguments), "]");
            case "CASE" -> choice(arguments, call);
            case "ROW", "NULLIF" -> Fragment.call(word, arguments);
            case "IS NULL", "IS NOT NULL" -> Fragment.of(Precedence.COMPARISON, atom(arguments, 0, call), " " + word);
            case "IS DISTINCT FROM", "IS NOT DISTINCT FROM" ->
                Fragment.binary(Precedence.COMPARISON, atom(arguments, 0, call), word, atom(arguments, 1, call));
            default ->
                arguments.isEmpty()
                        ? Fragment.atom(checked(SESSION_VALUE, word, call))
                        : Fragment.call(checked(SESSION_VALUE, word, call), arguments);
        };
    }

    private Fragment choice(List<Fragment> arguments, Operand call) {
        List<Object> parts = new ArrayList<>(List.of("CASE ", argument(arguments, 0, call)));
        for (int i = 1; i < arguments.size() - 1; i += 2) {
            parts.addAll(List.of(" WHEN ", arguments.get(i), " THEN ", arguments.get(i + 1)));
        }
        parts.addAll(List.of(" ELSE ", arguments.get(arguments.size() - 1), " END"));
        return Fragment.atom(parts.toArray());
    }

    private Fragment atom(List<Fragment> arguments, int place, Operand call) {
        return argument(arguments, place, call).atLeast(Precedence.ATOM);
    }

    /** A script can describe a call wrongly. */
    private Fragment argument(List<Fragment> arguments, int place, Operand call) {
        if (place < 0 || place >= arguments.size()) {
            throw dialect.unsupported("this native call", "it has too few arguments", call);
        }
        return arguments.get(place);
    }

    String type(String spelling, Operand call) {
        return checked(TYPE, spelling, call);
    }

    private String checked(Pattern form, String word, Operand call) {
        if (!form.matcher(word).matches()) {
            throw dialect.unsupported(LiteralText.excerpt(word), "that is not how such a word is spelt", call);
        }
        return word;
    }
}
