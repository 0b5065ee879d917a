package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;

/** Builds arrays and rows, and takes them apart. */
public final class ArraysAndRows {
    private final Translation translation;
    private final TypeCatalog catalog;
    private final NativeCalls natives;
    private final SourceLocation location;

    /** {@code what} names the form, for a dialect in which it is not read. */
    public ArraysAndRows(Translation translation, String what, int at) {
        if (!translation.semantics.has(Convention.NATIVE_FORMS)) {
            throw translation.unsupported(what, at);
        }
        this.translation = translation;
        this.catalog = translation.catalog();
        this.natives = new NativeCalls(translation);
        this.location = translation.source.at(at);
    }

    public Operand array(List<Operand> members) {
        if (members.isEmpty()) {
            throw new BindingException("an empty array needs a cast, as in ARRAY[]::integer[]", location);
        }
        Type met = translation.coercions.requireCommonType(members, "mix, in one array,", location);
        Type element = met.kind() == TypeKind.NULL ? Type.STRING : met;
        return array(Lists.map(members, member -> translation.coercions.to(element, member)), catalog.arrayOf(element));
    }

    /** The members already have the type of its elements. Arrays among them must all be of one shape. */
    public Operand array(List<Operand> members, Type type) {
        boolean nested = Lists.any(members, member -> member.type().kind() == TypeKind.ARRAY);
        return natives.form(
                NativeFunction.Syntax.FORM,
                "ARRAY",
                members,
                nested ? FunctionTraits.PURE.asFailing() : FunctionTraits.PURE,
                type,
                location);
    }

    /** {@code ARRAY(query)} gathers the rows in their order, and is empty, not NULL, if there are none. */
    public Operand array(RelNode query) {
        if (query.heading().size() != 1) {
            throw new BindingException(
                    "this subquery must return 1 column, but returns "
                            + query.heading().size(),
                    location);
        }
        List<Operand> value =
                List.of(natives.argument(new AttributeOperand(query.heading().get(0), location), Type.STRING));
        Type type = catalog.arrayOf(value.get(0).type());
        FunctionTraits traits =
                value.get(0).type().kind() == TypeKind.ARRAY ? FunctionTraits.PURE.asFailing() : FunctionTraits.PURE;
        NativeFunction gather =
                NativeFunction.of(translation.semantics.name(), NativeFunction.Syntax.CALL, "array_agg");
        RelNode gathered = new AggregationNode(
                List.of(new AggregateCall(gather, value, false, List.of(), null, traits, type, location)),
                List.of(translation.columns.create(null, Name.of("array"), type)),
                List.of(),
                query,
                location);
        return translation.call(
                ConditionalFunctions.COALESCE,
                List.of(new ScalarSubquery(gathered, type, location), new LiteralOperand("{}", type, location)),
                location);
    }

    public Operand row(List<Operand> values) {
        List<Type.Field> fields = new ArrayList<>();
        values.forEach(value -> fields.add(new Type.Field("f" + (fields.size() + 1), value.type())));
        return natives.form(
                NativeFunction.Syntax.FORM,
                "ROW",
                Lists.map(values, value -> natives.argument(value, TypeCatalog.ANY)),
                FunctionTraits.PURE,
                Type.record(TypeCatalog.RECORD.name(), fields),
                location);
    }

    /** The fields of a row. */
    public List<Type.Field> fields(Operand row) {
        List<Type.Field> fields = catalog.described(row.type()).fields();
        if (fields.isEmpty()) {
            throw new BindingException(
                    row.type().isRow()
                            ? "the fields of this record are not known"
                            : row.type() + " has no fields that relix knows of",
                    location);
        }
        return fields;
    }

    public Operand field(Operand row, String name) {
        List<Type.Field> fields = fields(row);
        for (Type.Field field : fields) {
            if (field.name().equals(name)) {
                return natives.form(
                        NativeFunction.Syntax.FIELD,
                        name,
                        List.of(row),
                        FunctionTraits.PURE.asStrict(),
                        catalog.described(field.type()),
                        location);
            }
        }
        throw new BindingException(
                row.type() + " has no field " + Name.of(name)
                        + NearNames.hint(name, Lists.map(fields, Type.Field::name)),
                location);
    }

    /** An index past the end gives NULL. If any subscript of an array is a slice, all are. */
    public Operand subscript(Operand value, String shape, List<Operand> indexes) {
        Type type = value.type();
        Type element = catalog.elementOf(type);
        Type result = element != null
                ? (shape.contains(":") ? type : element)
                : type.equals(Type.JSONB) ? type : catalog.partOf(type);
        if (result == null || !type.isOpaque()) {
            throw new BindingException(type + " has no subscripts", location);
        }
        List<Operand> operands = new ArrayList<>(List.of(value));
        indexes.forEach(
                index -> operands.add(natives.argument(index, element != null ? Type.INTEGER : TypeCatalog.ANY)));
        boolean total = element != null
                && Lists.all(
                        operands.subList(1, operands.size()),
                        index -> index.type().alwaysCastsTo(Type.INTEGER));
        FunctionTraits traits = FunctionTraits.PURE.asStrict();
        return natives.form(
                NativeFunction.Syntax.SUBSCRIPT,
                shape,
                operands,
                total ? traits : traits.asFailing(),
                result,
                location);
    }
}
