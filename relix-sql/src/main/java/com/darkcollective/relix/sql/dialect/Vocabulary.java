package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Lexicon;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How an engine spells names, types and constants, and how it is told what passes its limits. */
public abstract class Vocabulary implements Lexicon {
    private static final String TYPE_NAME =
            "(\\w+|\"([^\"\\\\]|\"\")+\")([. ](\\w+|\"([^\"\\\\]|\"\")+\")){0,4}(\\[])?";

    final DialectProfile profile;
    final String name;
    private final Set<Capability> capabilities;
    private final Set<String> warnings = new LinkedHashSet<>();
    private boolean approximates;

    Vocabulary(DialectProfile profile) {
        this.profile = profile;
        this.name = profile.name();
        this.capabilities = profile.capabilities();
    }

    public final DialectProfile profile() {
        return profile;
    }

    public final boolean can(Capability capability) {
        return capabilities.contains(capability);
    }

    /** Refuses what has no restatement, if the engine lacks it. */
    public final void require(Capability capability, String what, AstNode node) {
        if (!can(capability)) {
            throw unlisted(what, node);
        }
    }

    /** A template that the profile gave, or the refusal if it gave none. */
    final String listed(@Nullable String template, String what, AstNode node) {
        if (template == null) {
            throw unlisted(what, node);
        }
        return template;
    }

    private UnsupportedSqlException unlisted(String what, AstNode node) {
        return unsupported(what, "it has none", node);
    }

    public final Set<String> warnings() {
        return warnings;
    }

    public final UnsupportedSqlException unsupported(String what, String why, AstNode node) {
        return new UnsupportedSqlException("cannot write " + what + " for " + name + ": " + why, node.location());
    }

    public final void allowApproximation() {
        approximates = true;
    }

    /** Whether the user accepts what the engine can only nearly compute. */
    public final boolean approximates() {
        return approximates;
    }

    /** Refuses what the engine can only nearly compute, unless the user accepts that. */
    public final void approximate(String what, String why, AstNode node) {
        if (!approximates) {
            throw unsupported(what + " exactly", why + "; --approximate (withApproximation) accepts that", node);
        }
    }

    @Override
    public final void reached(Size what, int amount) {
        int limit = profile instanceof BuiltInProfile builtIn ? builtIn.limit(what) : Integer.MAX_VALUE;
        if (amount > limit) {
            warnings.add("the statement passes " + name + "'s limit on "
                    + words(what).toLowerCase(Locale.ROOT) + ", which is " + limit);
        }
    }

    @Override
    public String identifier(Name identifier) {
        String text = identifier.text();
        if (text.isEmpty() || text.indexOf(0) >= 0) {
            throw unwritable(identifier, "a name cannot be empty or hold a NUL");
        }
        return profile.identifier(identifier);
    }

    final UnsupportedSqlException unwritable(Name identifier, String why) {
        return unsupported("the name " + LiteralText.excerpt(identifier.text()), why, Predicates.TRUE);
    }

    final String quoted(String text) {
        return identifier(Name.quoted(text));
    }

    @Override
    public final String parameter(int number) {
        String template = profile.spelling(Construct.PARAMETER);
        return template == null ? "?" : template.replace("{0}", String.valueOf(number));
    }

    @Override
    public final boolean namesValues() {
        return can(Capability.NAMED_VALUES);
    }

    public Fragment typedParameter(Fragment placeholder, ParameterOperand parameter) {
        Type type = parameter.type();
        // Where a NUMBER would have to be a DOUBLE, the value's own type is the more exact.
        boolean inexact = type.equals(Type.NUMBER) && type(type, parameter).equals("DOUBLE");
        return (type.kind() == TypeKind.NULL || (type.isText() && parameter.isInferred()) || inexact)
                ? placeholder
                : castTo(type, placeholder, parameter);
    }

    /** A string. Its control characters are written by number, so that the statement is safe to show. */
    Fragment string(String text) {
        List<Fragment> pieces = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int point = text.codePointAt(i);
            if (Quoting.isHidden(point)) {
                pieces.add(Fragment.atom(profile.string(text.substring(start, i))));
                pieces.add(character(point));
                start = i + Character.charCount(point);
            }
        }
        pieces.add(Fragment.atom(profile.string(text.substring(start))));
        return Fragment.joined(Precedence.CONCATENATION, " || ", pieces).atLeast(Precedence.ATOM);
    }

    Fragment character(int codePoint) {
        return Fragment.atom("CHR(" + codePoint + ")");
    }

    /** The name of a type, which {@code node} needs. */
    final String type(Type type, AstNode node) {
        String written = type.isOpaque() && type.equals(TypeCatalog.UNDETERMINED) ? null : profile.typeName(type);
        if (written == null) {
            throw unsupported("a value of type " + type, "it has no such type", node);
        }
        // A type that relix does not know is written as it was read, so it must be nothing but a name.
        if (type.isOpaque() && !type.name().matches(TYPE_NAME)) {
            throw unsupported("the type " + type, "that is not the name of a type", node);
        }
        return written;
    }

    public Fragment castTo(Type type, Fragment value, AstNode node) {
        return Fragment.atom("CAST(", value, " AS ", type(type, node), ")");
    }

    public Fragment literal(LiteralOperand literal) {
        Object value = literal.value();
        Type type = literal.type();
        if (value == null) {
            return type.kind() == TypeKind.NULL
                    ? Fragment.atom("NULL")
                    : castTo(type.withoutDomain(), Fragment.atom("NULL"), literal);
        }
        if (type.isOpaque() && type.equals(TypeCatalog.UNKNOWN)) {
            return string((String) value);
        }
        if (value instanceof Boolean truth) {
            return Fragment.atom(truth ? "TRUE" : "FALSE");
        }
        String text = LiteralText.format(type, value);
        if (type.isExactNumeric()) {
            Fragment number = Fragment.of(text.startsWith("-") ? Precedence.SIGN : Precedence.ATOM, text);
            // Digits alone would be a narrower integer, which overflows sooner and divides differently.
            boolean looksNarrower = !type.equals(LiteralOperand.of(value).type()) || type.kind() == TypeKind.DECIMAL;
            return looksNarrower && text.indexOf('.') < 0 && type.kind() != TypeKind.SMALLINT
                    ? widenedDigits(number, literal)
                    : number;
        }
        if (value instanceof Double floating) {
            return floating(floating, literal);
        }
        return type.isText() ? string(text) : typedText(text, literal);
    }

    Fragment widenedDigits(Fragment digits, LiteralOperand literal) {
        return literal.type().isInteger() ? castTo(literal.type(), digits, literal) : digits;
    }

    Fragment floating(double value, LiteralOperand literal) {
        if (!Double.isFinite(value) || literal.type().equals(Type.REAL) || Double.compare(value, -0.0) == 0) {
            return castTo(literal.type(), string(LiteralText.format(literal.type(), value)), literal);
        }
        String text = Double.toString(value);
        return Fragment.of(value < 0 ? Precedence.SIGN : Precedence.ATOM, text.contains("E") ? text : text + "E0");
    }

    /** A date, a time, an interval, or a value of a type that relix does not know. */
    Fragment typedText(String text, LiteralOperand literal) {
        return literal.type().isOpaque()
                ? castTo(literal.type(), string(text), literal)
                : Fragment.atom(type(literal.type(), literal), " ", string(text));
    }

    static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }
}
