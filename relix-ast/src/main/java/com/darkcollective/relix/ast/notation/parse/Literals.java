package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.notation.parse.Token.Form;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads types and constants. */
final class Literals {
    private static final Map<String, Type> SIMPLE_TYPES = new TreeMap<>(Map.ofEntries(
            Map.entry("BOOLEAN", Type.BOOLEAN),
            Map.entry("SMALLINT", Type.SMALLINT),
            Map.entry("INTEGER", Type.INTEGER),
            Map.entry("INT", Type.INTEGER),
            Map.entry("BIGINT", Type.BIGINT),
            Map.entry("NUMBER", Type.NUMBER),
            Map.entry("REAL", Type.REAL),
            Map.entry("DOUBLE", Type.DOUBLE),
            Map.entry("STRING", Type.STRING),
            Map.entry("TEXT", Type.STRING),
            Map.entry("VARCHAR", Type.VARCHAR),
            Map.entry("BPCHAR", Type.BPCHAR),
            Map.entry("DATE", Type.DATE),
            Map.entry("TIME", Type.TIME),
            Map.entry("TIMESTAMP", Type.TIMESTAMP),
            Map.entry("TIMESTAMPTZ", Type.TIMESTAMPTZ),
            Map.entry("INTERVAL", Type.INTERVAL)));

    private Literals() {}

    static Type type(Tokens tokens) {
        SourceLocation at = tokens.location();
        if (tokens.peek().is(Form.QUOTED_NAME)) {
            return Type.named(tokens.next().text());
        }
        if (tokens.accept("STRING", "COLLATE")) {
            return Type.collated(tokens.name("a collation").text());
        }
        if (tokens.accept("NULL")) {
            return Type.NULL;
        }
        if (tokens.at("DECIMAL") || tokens.at("CHAR")) {
            return sizedType(tokens, at);
        }
        Token word = tokens.expect(Form.WORD, "a type");
        Type type = SIMPLE_TYPES.get(word.key());
        if (type == null) {
            throw new SyntaxException(
                    "unknown type " + word.text() + NearNames.hint(word.key(), SIMPLE_TYPES.keySet()), at);
        }
        return type;
    }

    /** The constant that comes next, if one does. */
    static @Nullable LiteralOperand literal(Tokens tokens) {
        SourceLocation at = tokens.location();
        if (atNumber(tokens)) {
            return number(signedNumber(tokens), at);
        }
        if (tokens.peek().is(Form.STRING)) {
            return LiteralOperand.of(tokens.next().text(), at);
        }
        if (tokens.at("TRUE") || tokens.at("FALSE")) {
            return LiteralOperand.of(tokens.next().is("TRUE"), at);
        }
        if (tokens.accept("NULL")) {
            return LiteralOperand.of(null, at);
        }
        if (!atTypedLiteral(tokens)) {
            return null;
        }
        Type type = type(tokens);
        SourceLocation textAt = tokens.location();
        String text = tokens.next().text();
        return new LiteralOperand(type.isText() ? text : value(type, text, textAt), type, at);
    }

    static boolean atNumber(Tokens tokens) {
        return tokens.peek(tokens.at("-") ? 1 : 0).is(Form.NUMBER);
    }

    static String signedNumber(Tokens tokens) {
        return (tokens.accept("-") ? "-" : "")
                + tokens.expect(Form.NUMBER, "a number").text();
    }

    static Object value(Type type, String text, SourceLocation at) {
        try {
            return LiteralText.parse(type, text);
        } catch (IllegalArgumentException e) {
            throw new SyntaxException(String.valueOf(e.getMessage()), at);
        }
    }

    private static LiteralOperand number(String text, SourceLocation at) {
        if (text.contains("e") || text.contains("E")) {
            return LiteralOperand.of(value(Type.DOUBLE, text, at), at);
        }
        BigDecimal exact = (BigDecimal) value(Type.NUMBER, text, at);
        boolean whole = !text.contains(".") && exact.unscaledValue().bitLength() < Long.SIZE;
        return whole ? LiteralOperand.of(exact.longValue(), at) : LiteralOperand.of(exact, at);
    }

    private static Type sizedType(Tokens tokens, SourceLocation at) {
        boolean decimal = tokens.next().is("DECIMAL");
        tokens.expect("(");
        int size = tokens.integer();
        int scale = decimal && tokens.accept(",") ? tokens.integer() : 0;
        tokens.expect(")");
        try {
            return decimal ? Type.decimal(size, scale) : Type.padded(size);
        } catch (IllegalArgumentException e) {
            throw new SyntaxException(String.valueOf(e.getMessage()), at);
        }
    }

    /** A type's name is a keyword only when a string follows the type. */
    private static boolean atTypedLiteral(Tokens tokens) {
        int length;
        if (tokens.at("STRING", "COLLATE")) {
            length = 3;
        } else if (tokens.at("DECIMAL", "(") || tokens.at("CHAR", "(")) {
            length = tokens.peek(3).is(",") ? 6 : 4;
            if (!tokens.peek(length - 1).is(")")) {
                return false;
            }
        } else if (tokens.peek().is(Form.QUOTED_NAME)
                || SIMPLE_TYPES.containsKey(tokens.peek().key())) {
            length = 1;
        } else {
            return false;
        }
        return tokens.peek(length).is(Form.STRING);
    }
}
