package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.sql.catalog.Extensions;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Definition;
import com.darkcollective.relix.sql.syntax.TypeName;
import com.darkcollective.relix.sql.translate.scalar.SqlTypes;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the statements that make and change types, collations and extensions. */
final class TypeDefinitions {
    private static final Pattern LAST_WORD = Pattern.compile("(?:\"?([^\".]+)\"?\\.)?\"?(\\w+)\"?(?:\\[])?");

    private final RoutineStore store;
    private final Translation translation;
    private final SearchPath path;

    /** Takes a change to the columns that have the type. */
    private final Consumer<Retyping> columns;

    TypeDefinitions(RoutineStore store, Translation translation, SearchPath path, Consumer<Retyping> columns) {
        this.store = store;
        this.translation = translation;
        this.path = path;
        this.columns = columns;
    }

    /** The type of a column. To name that of a common extension shows that the extension is there. */
    Type type(TypeName written, @Nullable Name collation) {
        Type type = SqlTypes.of(located(written), translation);
        Type collated = collation == null ? type : SqlTypes.collated(type, collation);
        boolean saysMore = !written.modifiers().isEmpty()
                || written.words().equals("bit")
                || written.words().startsWith("interval ")
                || (type.equals(Type.VARCHAR) && collation != null);
        return saysMore && !type.isFloatingPoint() && translation.semantics.has(Convention.NATIVE_FORMS)
                ? collated.declaredAs(located(written).spelling())
                : collated;
    }

    /** The type of a parameter or a result, which has no size, and stays a domain. */
    Type signatureType(TypeName written) {
        Type type = type(written, null);
        Type named = Type.named(located(written).words());
        return translation.catalog().isDomain(named) && !written.isArray()
                ? named
                : translation.catalog().plain(type);
    }

    private TypeName located(TypeName written) {
        Matcher parts = LAST_WORD.matcher(written.words());
        if (!parts.matches()) {
            return written;
        }
        Name schema = parts.group(1) == null ? null : Name.quoted(parts.group(1));
        String extension = Extensions.ofType(parts.group(2));
        if (extension != null
                && translation.semantics.has(Convention.NATIVE_FORMS)
                && store.types(parts.group(2)).isEmpty()) {
            install(extension, schema);
        }
        NativeType found = schema == null && !path.isStandard() ? find(RelationName.of(parts.group(2))) : null;
        return found == null
                ? written
                : new TypeName(
                        found.type().name() + (written.isArray() ? "[]" : ""),
                        written.modifiers(),
                        written.options(),
                        written.at());
    }

    @Nullable
    NativeType find(RelationName name) {
        List<NativeType> found = path.first(name, store.types(name.name().text()), NativeType::schema);
        return found.size() == 1 ? found.get(0) : null;
    }

    void apply(Definition definition) {
        if (definition instanceof Definition.CreateEnum made) {
            put(made.name(), Type.enumeration(spelling(made.name()), made.labels()), 'E', null);
        } else if (definition instanceof Definition.CreateRecord made) {
            put(made.name(), Type.record(spelling(made.name()), Lists.map(made.attributes(), this::field)), 'C', null);
        } else if (definition instanceof Definition.CreateDomain made) {
            put(made.name(), Type.domain(spelling(made.name()), type(made.base(), made.collation())), 'U', null);
        } else if (definition instanceof Definition.CreateRange made) {
            range(made);
        } else if (definition instanceof Definition.CreateBase made) {
            store.put(new NativeType(
                    path.schemaOf(made.name()),
                    made.name().name().text(),
                    Type.named(spelling(made.name())),
                    made.category(),
                    made.preferred(),
                    made.element() == null ? null : type(made.element(), null)));
        } else if (definition instanceof Definition.Cast cast) {
            store.putCast(signatureType(cast.from()), signatureType(cast.to()), cast.implicit());
        } else if (definition instanceof Definition.CreateExtension made && !store.hasExtension(made.name())) {
            install(
                    made.name(),
                    path.placed(new RelationName(made.schema(), Name.of(made.name())))
                            .schema());
        } else if (definition instanceof Definition.AddLabel add) {
            restructure(add.type(), type -> withLabel(type, add));
        } else if (definition instanceof Definition.RenameLabel rename) {
            restructure(
                    rename.type(),
                    type -> Type.enumeration(
                            type.name(),
                            Lists.map(type.labels(), label -> label.equals(rename.label()) ? rename.to() : label)));
        } else if (definition instanceof Definition.AlterRecord alter) {
            restructure(alter.type(), type -> withAttributes(type, alter.changes()));
        }
    }

    private void install(String extension, @Nullable Name schema) {
        store.putExtension(
                extension,
                schema == null
                        ? Extensions.in(extension, path.standard().text(), "")
                        : Extensions.in(extension, schema.text(), word(schema) + "."));
    }

    /** A range comes with its multirange, and each with the functions that make one. */
    private void range(Definition.CreateRange made) {
        String own = made.name().name().text();
        RelationName multiple = Objects.requireNonNullElse(
                made.multirange(), new RelationName(made.name().schema(), Name.quoted(TypeCatalog.multirangeOf(own))));
        Type bound = signatureType(made.bound());
        Type range = Type.named(spelling(made.name()));
        Type multirange = Type.named(spelling(multiple));
        put(made.name(), range, 'R', bound);
        put(multiple, multirange, 'R', range);
        constructor(made.name(), range, Set.of(), bound, bound);
        constructor(made.name(), range, Set.of(), bound, bound, Type.STRING);
        constructor(multiple, multirange, Set.of());
        constructor(multiple, multirange, Set.of(Routine.Trait.STRICT), range);
        constructor(multiple, multirange, Set.of(Routine.Trait.STRICT, Routine.Trait.VARIADIC), Type.array(range));
    }

    private void constructor(RelationName name, Type type, Set<Routine.Trait> traits, Type... parameters) {
        List<Type.Field> fields = Lists.map(List.of(parameters), each -> new Type.Field("", each));
        store.put(new Routine(
                Routine.Kind.FUNCTION, path.schemaOf(name), name.name().text(), fields, 0, type, "", traits));
    }

    private void put(RelationName name, Type type, char category, @Nullable Type part) {
        store.put(new NativeType(path.schemaOf(name), TypeCatalog.stored(name.name()), type, category, false, part));
    }

    private Type.Field field(Definition.Attribute attribute) {
        return new Type.Field(TypeCatalog.stored(attribute.name()), type(attribute.type(), attribute.collation()));
    }

    private static Type withLabel(Type type, Definition.AddLabel add) {
        List<String> labels = new ArrayList<>(type.labels());
        int neighbor = labels.indexOf(add.neighbor());
        if (!labels.contains(add.label())) {
            labels.add(neighbor < 0 ? labels.size() : add.before() ? neighbor : neighbor + 1, add.label());
        }
        return Type.enumeration(type.name(), labels);
    }

    private Type withAttributes(Type type, List<Definition.AttributeChange> changes) {
        List<Type.Field> fields = new ArrayList<>(type.fields());
        for (Definition.AttributeChange change : changes) {
            int place = change.name() == null
                    ? fields.size()
                    : Lists.map(fields, Type.Field::name).indexOf(TypeCatalog.stored(change.name()));
            Type.Field old = place >= 0 && change.name() != null ? fields.remove(place) : null;
            if (place >= 0 && change.becomes() != null) {
                fields.add(place, field(change.becomes()));
            } else if (old != null && change.newName() != null) {
                fields.add(place, new Type.Field(TypeCatalog.stored(change.newName()), old.type()));
            }
        }
        return Type.record(type.name(), fields);
    }

    private void restructure(RelationName name, UnaryOperator<Type> change) {
        NativeType found = find(name);
        if (found != null) {
            store.put(found);
            retype(Retyping.of(found.type(), change.apply(found.type())));
        }
    }

    void move(Definition.Move move) {
        RelationName from = move.target().name();
        if (move.target().kind() == Definition.ObjectKind.EXTENSION) {
            install(from.name().text(), move.schema());
            retype(new Retyping(type -> {
                Matcher parts = LAST_WORD.matcher(type.name());
                boolean moves = type.kind() == TypeKind.OTHER
                        && parts.matches()
                        && from.name().text().equals(Extensions.ofType(parts.group(2)));
                return moves ? Type.named(spelling(new RelationName(move.schema(), Name.of(parts.group(2))))) : type;
            }));
        } else if (move.target().kind() == Definition.ObjectKind.COLLATION) {
            String name = Objects.requireNonNullElse(move.name(), from.name()).text();
            retype(new Retyping(type -> type.collation().equals(from.name().text()) ? Type.collated(name) : type));
        } else {
            NativeType found = find(from);
            if (found != null) {
                move(
                        found,
                        new RelationName(
                                Objects.requireNonNullElse(move.schema(), Name.quoted(found.schema())),
                                Objects.requireNonNullElse(move.name(), from.name())));
            }
        }
    }

    private void move(NativeType found, RelationName to) {
        Type before = found.type();
        String name = spelling(to);
        Type after = switch (before.kind()) {
            case ENUM -> Type.enumeration(name, before.labels());
            case RECORD -> Type.record(name, before.fields());
            case DOMAIN -> Type.domain(name, before.base());
            default -> Type.named(name);
        };
        store.remove(found);
        store.put(new NativeType(
                path.schemaOf(to),
                TypeCatalog.stored(to.name()),
                after,
                found.category(),
                found.preferred(),
                found.part()));
        retype(Retyping.of(before, after));
    }

    /** The routines that take or give a type go with it. */
    void remove(NativeType type) {
        Retyping probe = Retyping.of(type.type(), TypeCatalog.UNKNOWN);
        store.remove(type);
        for (Routine routine : store.allRoutines()) {
            if (probe.changes(routine.result()) || Lists.any(RoutineStore.signature(routine), probe::changes)) {
                store.remove(routine);
            }
        }
    }

    private void retype(Retyping change) {
        store.retype(change);
        columns.accept(change);
    }

    private String spelling(RelationName name) {
        Name schema = path.placed(name).schema();
        return (schema == null ? "" : word(schema) + ".") + word(name.name());
    }

    private static String word(Name name) {
        return name.isQuoted() ? Quoting.quote(name.text(), '"') : name.folded();
    }
}
