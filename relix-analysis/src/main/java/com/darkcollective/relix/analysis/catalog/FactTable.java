package com.darkcollective.relix.analysis.catalog;

import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Routines, types and casts as lines of text, which a query of an engine's catalogs prints. The text is fetched when a
 * name is first looked up, and only the lines of that name are parsed. Tabs part the fields:
 *
 * <pre>
 * r  name  schema  kind  traits  optional  parameters  result  output columns
 * t  name  schema  type  category  preferred  form  part  members
 * c  source  target
 * </pre>
 *
 * Commas part a list, and a parameter, a column or a field is {@code name:type}.
 */
public final class FactTable implements Routines {
    /** The types that relix computes with, by their names in a catalog. */
    private static final Map<String, Type> COMPUTED = Map.ofEntries(
            Map.entry("bool", Type.BOOLEAN),
            Map.entry("int2", Type.SMALLINT),
            Map.entry("int4", Type.INTEGER),
            Map.entry("int8", Type.BIGINT),
            Map.entry("numeric", Type.NUMBER),
            Map.entry("float4", Type.REAL),
            Map.entry("float8", Type.DOUBLE),
            Map.entry("text", Type.STRING),
            Map.entry("varchar", Type.VARCHAR),
            Map.entry("bpchar", Type.BPCHAR),
            Map.entry("date", Type.DATE),
            Map.entry("time", Type.TIME),
            Map.entry("timestamp", Type.TIMESTAMP),
            Map.entry("timestamptz", Type.TIMESTAMPTZ),
            Map.entry("interval", Type.INTERVAL));

    private final Supplier<String> source;
    private final Map<String, List<Routine>> routines = new ConcurrentHashMap<>();
    private final Map<String, List<NativeType>> types = new ConcurrentHashMap<>();
    private volatile @Nullable String text;
    private volatile @Nullable Set<ImplicitCast> casts;

    public FactTable(Supplier<String> source) {
        this.source = source;
    }

    /** The type that a catalog spells so. */
    public static Type type(String name) {
        Type computed = COMPUTED.get(name);
        return computed != null ? computed : Type.named(name);
    }

    /** The name in a catalog of a type that relix computes with, whatever its size or collation. Null for any other. */
    public static @Nullable String nameOf(Type type) {
        for (Map.Entry<String, Type> entry : COMPUTED.entrySet()) {
            Type computed = entry.getValue();
            if (computed.kind() == type.kind() && computed.equals(Type.VARCHAR) == type.equals(Type.VARCHAR)) {
                return entry.getKey();
            }
        }
        return null;
    }

    @Override
    public List<Routine> routines(String name) {
        return remembered(routines, "r", name, FactTable::routine);
    }

    @Override
    public List<NativeType> types(String name) {
        return remembered(types, "t", name, FactTable::nativeType);
    }

    @Override
    public boolean castsImplicitly(Type from, Type to) {
        Set<ImplicitCast> known = casts;
        if (known == null) {
            known = Set.copyOf(lines("c", fields -> new ImplicitCast(type(fields[1]), type(fields[2]))));
            casts = known;
        }
        return known.contains(new ImplicitCast(from, to));
    }

    /** Only names that have lines are remembered, so queries cannot make the memory grow. */
    private <T> List<T> remembered(Map<String, List<T>> memory, String tag, String name, Function<String[], T> parse) {
        List<T> found = memory.get(name);
        if (found == null) {
            found = name.contains("\t") ? List.of() : List.copyOf(lines(tag + "\t" + name, parse));
            if (!found.isEmpty()) {
                memory.put(name, found);
            }
        }
        return found;
    }

    private <T> List<T> lines(String key, Function<String[], T> parse) {
        String all = text;
        if (all == null) {
            all = "\n" + source.get() + "\n";
            text = all;
        }
        String start = "\n" + key + "\t";
        List<T> parsed = new ArrayList<>();
        for (int at = all.indexOf(start); at >= 0; at = all.indexOf(start, at + 1)) {
            String[] fields = Arrays.copyOf(
                    all.substring(at + 1, all.indexOf('\n', at + 1)).split("\t", -1), 9);
            Arrays.setAll(fields, i -> Objects.requireNonNullElse(fields[i], ""));
            parsed.add(parse.apply(fields));
        }
        return parsed;
    }

    private static Routine routine(String[] fields) {
        List<Type.Field> columns = fields(fields[8]);
        return new Routine(
                Routine.Kind.valueOf(fields[3]),
                fields[2],
                fields[1],
                fields(fields[6]),
                Integer.parseInt(fields[5]),
                columns.size() > 1 ? Type.record("record", columns) : type(fields[7]),
                columns.size() == 1 ? columns.get(0).name() : "",
                Set.copyOf(Lists.map(items(fields[4]), Routine.Trait::valueOf)));
    }

    private static NativeType nativeType(String[] fields) {
        Type part = fields[7].isEmpty() ? null : type(fields[7]);
        Type type = switch (fields[6]) {
            case "domain" -> Type.domain(fields[3], Objects.requireNonNull(part));
            case "enum" -> Type.enumeration(fields[3], items(fields[8]));
            case "record" -> Type.record(fields[3], fields(fields[8]));
            default -> type(fields[3]);
        };
        return new NativeType(fields[2], fields[1], type, fields[4].charAt(0), !fields[5].isEmpty(), part);
    }

    static List<Type.Field> fields(String list) {
        return Lists.map(items(list), item -> {
            int colon = item.indexOf(':');
            return new Type.Field(item.substring(0, colon), type(item.substring(colon + 1)));
        });
    }

    private static List<String> items(String list) {
        return list.isEmpty() ? List.of() : List.of(list.split(",", -1));
    }
}
