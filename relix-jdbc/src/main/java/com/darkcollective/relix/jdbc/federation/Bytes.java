package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Type;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A federation carries bytes as their text. A {@code bytea} has one {@code \x} before all, and a {@code BLOB} one before each that needs it. */
final class Bytes {
    private static final Pattern ESCAPE = Pattern.compile("\\\\x(\\p{XDigit}{2})");

    private Bytes() {}

    static boolean areOf(Type type) {
        return isBlob(type) || type.name().equalsIgnoreCase("bytea");
    }

    static String text(byte[] bytes, Type type) {
        return isBlob(type)
                ? HexFormat.of().withUpperCase().withPrefix("\\x").formatHex(bytes)
                : "\\x" + HexFormat.of().formatHex(bytes);
    }

    static byte[] of(String text, Type type) {
        if (!isBlob(type)) {
            return HexFormat.of().parseHex(text, "\\x".length(), text.length());
        }
        return ESCAPE.matcher(text)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static boolean isBlob(Type type) {
        return type.name().equalsIgnoreCase("blob");
    }
}
