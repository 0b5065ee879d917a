package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the structure of an opaque type from its name, and resolves the name to what all its spellings share. */
final class TypeNames {
    private static final int DEEPEST = 32;
    private static final String WORD = "[\\p{L}_][\\p{L}\\p{N}_$ ]*+|\"(?:[^\"]++|\"\")++\"";
    private static final Pattern QUALIFIED = Pattern.compile("(?:(" + WORD + ")\\.)?(" + WORD + ")");
    private static final Pattern FIELD = Pattern.compile("(\\w++|\"(?:[^\"]++|\"\")++\") (.+)", Pattern.DOTALL);
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d\\d?),(\\d\\d?)\\)");

    private TypeNames() {}

    static Type parse(String name) {
        return parse(name, 0);
    }

    private static Type parse(String name, int depth) {
        if (depth < DEEPEST && name.endsWith("[]")) {
            return array(name, part(name.substring(0, name.length() - 2), depth + 1));
        }
        if (name.startsWith("ENUM('") && name.endsWith("')")) {
            return new Type(TypeKind.ENUM, name, name, List.of(), Lists.map(items(name), TypeNames::unquoted));
        }
        Type struct = depth < DEEPEST && name.startsWith("STRUCT(") && name.endsWith(")") ? struct(name, depth) : null;
        if (struct != null) {
            return struct;
        }
        String resolved = resolve(name);
        return switch (resolved) {
            case "uuid" -> Type.UUID;
            case "json" -> Type.JSON;
            case "jsonb" -> Type.JSONB;
            default -> new Type(TypeKind.OTHER, name, resolved, List.of(), List.of());
        };
    }

    static Type array(String name, Type element) {
        return new Type(
                TypeKind.ARRAY, name, element.resolvedName() + "[]", List.of(new Type.Field("", element)), List.of());
    }

    private static @Nullable Type struct(String name, int depth) {
        List<Type.Field> fields = new ArrayList<>();
        StringJoiner resolved = new StringJoiner(", ", "STRUCT(", ")");
        for (String item : items(name)) {
            Matcher field = FIELD.matcher(item);
            if (!field.matches()) {
                return null;
            }
            Type type = part(field.group(2), depth + 1);
            fields.add(new Type.Field(unquoted(field.group(1)), type));
            resolved.add(field.group(1) + " " + type.resolvedName());
        }
        return new Type(TypeKind.RECORD, name, resolved.toString(), fields, List.of());
    }

    /** An element or a field. A name that engines take differently, such as FLOAT, stays a name. */
    private static Type part(String name, int depth) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            int scale = Integer.parseInt(decimal.group(2));
            return precision > 0 && scale <= precision ? Type.decimal(precision, scale) : parse(name, depth);
        }
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "boolean", "bool" -> Type.BOOLEAN;
            case "smallint", "int2" -> Type.SMALLINT;
            case "integer", "int", "int4" -> Type.INTEGER;
            case "bigint", "int8" -> Type.BIGINT;
            case "numeric", "decimal", "dec" -> Type.NUMBER;
            case "real", "float4" -> Type.REAL;
            case "double precision", "double", "float8" -> Type.DOUBLE;
            case "text" -> Type.STRING;
            case "character varying", "char varying", "varchar" -> Type.VARCHAR;
            case "character", "char", "bpchar" -> Type.BPCHAR;
            case "date" -> Type.DATE;
            case "time", "time without time zone" -> Type.TIME;
            case "timestamp", "timestamp without time zone" -> Type.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> Type.TIMESTAMPTZ;
            case "interval" -> Type.INTERVAL;
            default -> parse(name, depth);
        };
    }

    /** A name in lower case unless it needs its quotes, and without the schema that is the default. */
    static String resolve(String name) {
        Matcher words = QUALIFIED.matcher(name);
        if (!words.matches()) {
            return name;
        }
        String schema = words.group(1) == null ? "public" : folded(words.group(1));
        String last = folded(words.group(2));
        if (!schema.equals("public") && !schema.equals("pg_catalog")) {
            return schema + "." + last;
        }
        return switch (last) {
            case "bit varying" -> "varbit";
            case "time with time zone" -> "timetz";
            default -> last;
        };
    }

    private static String folded(String word) {
        if (!word.startsWith("\"")) {
            return word.toLowerCase(Locale.ROOT);
        }
        return word.matches("\"[a-z_][a-z0-9_$]*\"") ? unquoted(word) : word;
    }

    private static String unquoted(String text) {
        String quote = text.startsWith("'") ? "'" : "\"";
        return text.length() > 1 && text.startsWith(quote) && text.endsWith(quote)
                ? text.substring(1, text.length() - 1).replace(quote + quote, quote)
                : text;
    }

    /** What commas part between the outermost parentheses. */
    private static List<String> items(String name) {
        List<String> items = new ArrayList<>();
        int start = name.indexOf('(') + 1;
        int depth = 0;
        char quote = 0;
        for (int i = start; i < name.length() - 1; i++) {
            char next = name.charAt(i);
            if (quote != 0) {
                quote = next == quote ? 0 : quote;
            } else if (next == '\'' || next == '"') {
                quote = next;
            } else if (next == '(' || next == ')') {
                depth += next == '(' ? 1 : -1;
            } else if (next == ',' && depth == 0) {
                items.add(name.substring(start, i).strip());
                start = i + 1;
            }
        }
        items.add(name.substring(start, name.length() - 1).strip());
        return items;
    }
}
