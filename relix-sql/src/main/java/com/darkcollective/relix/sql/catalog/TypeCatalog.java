package com.darkcollective.relix.sql.catalog;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.catalog.FactTable;
import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.View;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a query's engine knows of types: their structure, their groups, and which convert to which unasked. */
public final class TypeCatalog {
    /** The type of a string literal, a NULL or a parameter, until its use settles one. */
    public static final Type UNKNOWN = Type.named("unknown");

    /** A parameter that takes any value as it is. */
    public static final Type ANY = Type.named("\"any\"");

    /** The type of a result that the catalog does not tell. Such a value can be shown, cast, and given to the engine. */
    public static final Type UNDETERMINED = Type.named("undetermined");

    /** Any row. One that is written out has its fields, and is still this type. */
    public static final Type RECORD = Type.named("record");

    static final String SYSTEM = "pg_catalog";

    private static final int DEEPEST_DOMAIN = 100;
    private static final Pattern QUALIFIED =
            Pattern.compile("(?:(\"(?:[^\"]++|\"\")++\"|[^.\"]++)\\.)?(.++)", Pattern.DOTALL);

    private final Routines routines;
    private final SymbolTable symbols;

    /** The built-in routines come before those of the symbols. */
    public TypeCatalog(Routines builtIn, SymbolTable symbols) {
        this.routines = builtIn.with(symbols.routines());
        this.symbols = symbols;
    }

    Routines routines() {
        return routines;
    }

    /** Where a schema stands in the search for a name that gives none. */
    static int rank(String schema) {
        return schema.equals(SYSTEM) ? 0 : schema.equals("public") ? 1 : 2;
    }

    /** The type of this name, or null if nothing declares it. An array is known by its element. */
    public @Nullable NativeType find(Type type) {
        if (!type.isOpaque()) {
            String name = FactTable.nameOf(type);
            return name == null ? null : find("", name);
        }
        Matcher name = QUALIFIED.matcher(type.resolvedName());
        if (type.kind() == TypeKind.ARRAY || !name.matches()) {
            return null;
        }
        String schema = name.group(1) == null ? "" : unquoted(name.group(1));
        NativeType found = find(schema, unquoted(name.group(2)));
        return found != null ? found : rowType(type, schema, unquoted(name.group(2)));
    }

    private @Nullable NativeType find(String schema, String name) {
        return routines.types(name).stream()
                .filter(type -> schema.isEmpty() || schema.equals(type.schema()))
                .min(Comparator.comparingInt(type -> rank(type.schema())))
                .orElse(null);
    }

    /** Each table and view is also the type of its rows. */
    private @Nullable NativeType rowType(Type type, String schema, String name) {
        Declaration relation =
                symbols.find(new RelationName(schema.isEmpty() ? null : Name.quoted(schema), Name.quoted(name)));
        List<Type.Field> fields;
        if (relation instanceof Table table) {
            fields = Lists.map(table.columns(), column -> field(column.name(), column.type()));
        } else if (relation instanceof View view && view.body().isBound()) {
            fields = Lists.map(view.body().heading(), column -> field(column.name(), column.type()));
        } else {
            return null;
        }
        return new NativeType(schema, name, Type.record(type.name(), fields), 'C', false, null);
    }

    /** The name of the type of a table's rows. It needs a schema where a built-in type has that name too. */
    public String rowTypeName(RelationName table) {
        Name schema = table.schema() == null && find(SYSTEM, table.name().text()) != null
                ? Name.of("public")
                : table.schema();
        return typeName(new RelationName(schema, table.name()));
    }

    /** A table's name, spelt as that of a type. */
    public static String typeName(RelationName table) {
        Name schema = table.schema();
        return (schema == null ? "" : word(schema) + ".") + word(table.name());
    }

    private static String word(Name name) {
        return Quoting.quote(name.isQuoted() || !name.text().matches("\\w+") ? name.text() : name.folded(), '"');
    }

    public static Type.Field field(Name name, Type type) {
        return new Type.Field(stored(name), type);
    }

    /** A name as the catalog holds it. */
    public static String stored(Name name) {
        return name.isQuoted() ? name.text() : name.folded();
    }

    /** Unless it is given a name, the multirange of a range has the range's, with "multi" put in. */
    public static String multirangeOf(String range) {
        return range.contains("range") ? range.replaceFirst("range", "multirange") : range + "_multirange";
    }

    private static String unquoted(String word) {
        return word.startsWith("\"") && word.length() > 1
                ? word.substring(1, word.length() - 1).replace("\"\"", "\"")
                : word;
    }

    /** Whether a cast to this type, or to an array of it, checks constraints. */
    public boolean isDomain(Type type) {
        Type named = type.kind() == TypeKind.ARRAY ? type.element() : type;
        NativeType found = named.isOpaque() ? find(named) : null;
        return found != null && found.type().kind() == TypeKind.DOMAIN;
    }

    /** The type of the values of a named type, with its structure. Those of a domain are its base type's, as a client sees them. */
    public Type described(Type type) {
        Type described = type;
        for (int depth = 0; depth < DEEPEST_DOMAIN; depth++) {
            described = described.withoutDomain();
            if (described.kind() == TypeKind.ARRAY) {
                NativeType element = described.element().isOpaque() ? find(described.element()) : null;
                return element == null ? described : arrayOf(element.type());
            }
            NativeType found = described.kind() == TypeKind.OTHER ? find(described) : null;
            if (found == null || found.type().kind() != TypeKind.DOMAIN) {
                return found == null ? described : found.type();
            }
            described = found.type();
        }
        return type;
    }

    /** A type as overloads tell it from others: without its size, its collation or a domain. */
    public Type plain(Type type) {
        return switch (type.kind()) {
            case NULL -> UNKNOWN;
            case DECIMAL -> Type.NUMBER;
            case CHAR -> Type.BPCHAR;
            case STRING -> type.equals(Type.VARCHAR) ? type : Type.STRING;
            case DOMAIN -> plain(described(type));
            default -> type;
        };
    }

    /** An array of arrays is the same type, with more dimensions. */
    public Type arrayOf(Type element) {
        if (element.kind() == TypeKind.ARRAY) {
            return element;
        }
        return element.isOpaque()
                ? Type.array(element)
                : Type.named(Objects.requireNonNullElse(FactTable.nameOf(element), "text") + "[]");
    }

    /** The type of an array's elements, or null if it is no array. */
    public @Nullable Type elementOf(Type type) {
        if (type.kind() == TypeKind.ARRAY) {
            return described(type.element());
        }
        return category(type) == 'A' ? partOf(type) : null;
    }

    /** What a subscript of a type gives, a range's bounds or a multirange's range. */
    public @Nullable Type partOf(Type type) {
        NativeType found = find(type);
        return found == null || found.part() == null ? null : described(found.part());
    }

    char category(Type type) {
        NativeType found = find(type);
        if (found != null) {
            return found.category();
        }
        return switch (type.kind()) {
            case ARRAY -> 'A';
            case ENUM -> 'E';
            case RECORD -> 'C';
            default -> 'U';
        };
    }

    boolean isPreferred(Type type) {
        NativeType found = find(type);
        return found != null && found.preferred();
    }

    /** Whether a value of one plain type is taken for another without being asked. */
    boolean converts(Type from, Type to) {
        if (from.equals(to) || from.equals(UNKNOWN) || to.equals(ANY) || routines.castsImplicitly(from, to)) {
            return true;
        }
        if (to.kind() == TypeKind.ARRAY) {
            Type element = elementOf(from);
            return element != null && converts(plain(element), plain(described(to.element())));
        }
        return (from.equals(RECORD) && category(to) == 'C') || (to.equals(RECORD) && category(from) == 'C');
    }

    /** The type in which values of some plain types meet, as in a UNION or a CASE. Null if they cannot. */
    public @Nullable Type common(List<Type> types) {
        Type common = UNKNOWN;
        for (Type next : types) {
            if (common.equals(UNKNOWN)) {
                common = next;
            } else if (!next.equals(UNKNOWN) && !next.equals(common)) {
                if (category(next) != category(common)) {
                    return null;
                }
                if (!isPreferred(common) && converts(common, next) && !converts(next, common)) {
                    common = next;
                }
            }
        }
        Type met = common.equals(UNKNOWN) ? Type.STRING : common;
        return Lists.all(types, type -> converts(type, met)) ? met : null;
    }
}
