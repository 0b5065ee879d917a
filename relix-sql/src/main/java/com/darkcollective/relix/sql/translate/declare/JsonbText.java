package com.darkcollective.relix.sql.translate.declare;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text that PostgreSQL gives a {@code jsonb} value: keys by length and then by bytes, the last of two alike, and plain numbers. */
final class JsonbText {
    private static final Pattern TOKEN = Pattern.compile(
            "\\G[ \\t\\r\\n]*+(\"(?:[^\"\\\\\\x00-\\x1f]++|\\\\[\"\\\\/bfnrt]|\\\\u(?!0000)\\p{XDigit}{4})*+\""
                    + "|-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][-+]?\\d{1,4})?|true|false|null|[\\[\\]{}:,]|\\z)");

    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(....)|(.))");
    private static final String ESCAPED = "\"\\\b\f\n\r\t";
    private static final String LETTERS = "\"\\bfnrt";
    private static final int DEEPEST = 500;

    private static final Comparator<byte[]> KEY_ORDER =
            Comparator.<byte[]>comparingInt(key -> key.length).thenComparing(Arrays::compareUnsigned);

    private final Matcher tokens;

    private JsonbText(String text) {
        this.tokens = TOKEN.matcher(text);
    }

    /** @throws IllegalArgumentException if the text is not JSON */
    static String of(String text) {
        JsonbText reader = new JsonbText(text);
        String value = reader.value(reader.next(), 0);
        require(reader.next().isEmpty());
        return value;
    }

    private String next() {
        require(tokens.find());
        return tokens.group(1);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }

    private String value(String token, int depth) {
        require(depth < DEEPEST);
        return switch (token) {
            case "true", "false", "null" -> token;
            case "[" -> {
                StringJoiner elements = new StringJoiner(", ", "[", "]");
                each("]", first -> elements.add(value(first, depth + 1)));
                yield elements.toString();
            }
            case "{" -> {
                Map<byte[], String> members = new TreeMap<>(KEY_ORDER);
                each("}", first -> {
                    require(first.startsWith("\"") && next().equals(":"));
                    String key = unquoted(first);
                    members.put(key.getBytes(StandardCharsets.UTF_8), quoted(key) + ": " + value(next(), depth + 1));
                });
                yield "{" + String.join(", ", members.values()) + "}";
            }
            default -> token.startsWith("\"") ? quoted(unquoted(token)) : new BigDecimal(token).toPlainString();
        };
    }

    /** Reads the items of an array or an object, each from its first token. */
    private void each(String close, Consumer<String> item) {
        String token = next();
        if (!token.equals(close)) {
            item.accept(token);
            for (token = next(); token.equals(","); token = next()) {
                item.accept(next());
            }
            require(token.equals(close));
        }
    }

    private static String unquoted(String token) {
        return ESCAPE.matcher(token.substring(1, token.length() - 1)).replaceAll(escape -> {
            String letter = escape.group(2);
            char meant = letter == null
                    ? (char) Integer.parseInt(escape.group(1), 16)
                    : letter.equals("/") ? '/' : ESCAPED.charAt(LETTERS.indexOf(letter));
            return Matcher.quoteReplacement(String.valueOf(meant));
        });
    }

    private static String quoted(String text) {
        StringBuilder out = new StringBuilder("\"");
        text.chars().forEach(c -> {
            int known = ESCAPED.indexOf(c);
            if (known >= 0) {
                out.append('\\').append(LETTERS.charAt(known));
            } else {
                out.append(c < ' ' ? "\\u%04x".formatted(c) : String.valueOf((char) c));
            }
        });
        return out.append('"').toString();
    }
}
