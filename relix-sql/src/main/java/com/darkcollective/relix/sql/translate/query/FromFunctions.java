package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.catalog.Overloads;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import com.darkcollective.relix.sql.translate.scalar.NativeCalls;
import com.darkcollective.relix.sql.translate.scalar.SqlTypes;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the functions of one item of FROM into a scan, whose columns are named as PostgreSQL names them. */
final class FromFunctions {
    private static final Name ORDINALITY = Name.of("ordinality");

    private final Translation translation;
    private final FromItem.Functions item;
    private final List<Operand> calls = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private boolean givesRows;

    /** The name of the item: its alias, or else that of its first function. */
    final Name name;

    FromFunctions(Translation translation, ExprTranslator expressions, FromItem.Functions item) {
        this.translation = translation;
        this.item = item;
        Alias alias = item.alias();
        this.name = alias != null
                ? alias.name()
                : SelectList.nameOf(item.functions().get(0).call(), translation);
        item.functions().forEach(function -> add(function, expressions.perRow(function.call(), "FROM")));
        if (item.ordinality()) {
            define(ORDINALITY, Type.BIGINT);
        }
        if (alias != null && alias.columns().size() > columns.size()) {
            throw translation.error(
                    name + " has " + columns.size() + " columns, but is given "
                            + alias.columns().size() + " names",
                    alias.at());
        }
    }

    /** The item as a call of one of the notation's table functions, if it is one. */
    static FromItem orTableFunction(FromItem item, Translation translation) {
        return item instanceof FromItem.Functions scan
                        && scan.functions().size() == 1
                        && !scan.ordinality()
                        && scan.functions().get(0).columns().isEmpty()
                        && scan.functions().get(0).call() instanceof Expr.Call call
                        && translation.symbols.find(new RelationName(null, call.name())) instanceof TableFunction
                ? new FromItem.Call(call.name(), call.arguments(), scan.alias(), scan.at())
                : item;
    }

    /** Whether the item's name, as a value, is its one column rather than a row. */
    boolean isScalar() {
        return !givesRows && columns.size() == 1;
    }

    /** The type of the item's rows, if it is a lone function that returns a named one. */
    @Nullable
    Type rowType() {
        Type type = translation.catalog().described(calls.get(0).type());
        return calls.size() == 1 && !item.ordinality() && type.isRow() && !type.equals(TypeCatalog.RECORD)
                ? type
                : null;
    }

    /** One value that is the same whenever it is computed is a row written out, which any engine has. */
    RelNode plan(SourceLocation location) {
        Operand first = calls.get(0);
        if (isScalar() && !first.isVolatile() && !ProjectSetNode.returnsSet(first)) {
            return new ValuesNode(columns, 1, calls, location);
        }
        List<List<FunctionScanNode.Field>> fields = Lists.map(
                item.functions(),
                function -> Lists.map(
                        function.columns(),
                        column -> new FunctionScanNode.Field(
                                column.name().text(), column.type().spelling())));
        return new FunctionScanNode(calls, fields, item.ordinality(), columns, location);
    }

    private void add(FromItem.Scanned function, Operand call) {
        Type type = translation.catalog().described(call.type());
        boolean isRow = type.isRow();
        givesRows |= isRow;
        calls.add(isRow ? neverFolded(call) : call);
        if (!function.columns().isEmpty()) {
            if (!type.equals(TypeCatalog.RECORD)) {
                throw translation.error(
                        "only a function that returns record takes a column definition list",
                        function.call().at());
            }
            function.columns()
                    .forEach(column -> define(
                            column.name(), translation.catalog().described(SqlTypes.of(column.type(), translation))));
        } else if (!isRow) {
            define(scalarName(function.call(), call), call.type().kind() == TypeKind.NULL ? Type.STRING : call.type());
            SelectList.noteSize(function.call(), call, translation);
            translation.sizes.handOn(List.of(call), List.of(columns.get(columns.size() - 1)));
        } else if (type.fields().isEmpty()) {
            throw translation.error(
                    "a function that returns record needs a column definition list",
                    function.call().at());
        } else {
            type.fields()
                    .forEach(field -> define(
                            Name.quoted(field.name()), translation.catalog().described(field.type())));
        }
    }

    /** A NULL in the place of a strict call would not tell the engine its fields. */
    private static Operand neverFolded(Operand value) {
        NativeFunction function = NativeFunction.calledBy(value);
        return function == null
                ? value
                : new FunctionCall(
                        function,
                        value.operands(),
                        value.isVolatile() ? FunctionTraits.UNKNOWN : FunctionTraits.PURE.asFailing(),
                        value.type(),
                        value.location());
    }

    /** The name of the function's output parameter comes first, then the alias of a lone function, then its own. */
    private Name scalarName(Expr written, Operand call) {
        String parameter = written instanceof Expr.Call ? outputParameter(call) : "";
        if (!parameter.isEmpty()) {
            return Name.quoted(parameter);
        }
        return item.functions().size() == 1 ? name : SelectList.nameOf(written, translation);
    }

    private String outputParameter(Operand call) {
        NativeFunction function = NativeFunction.calledBy(call);
        if (function == null) {
            return "";
        }
        NativeCalls natives = new NativeCalls(translation);
        Overloads.Match match = natives.overloads()
                .resolve(Overloads.Call.of(function, natives.typesOf(call.operands())), Set.of(Routine.Kind.FUNCTION));
        return match == null ? "" : match.routine().column();
    }

    private void define(Name own, Type type) {
        List<Name> given = item.alias() == null ? List.of() : item.alias().columns();
        columns.add(translation.columns.create(
                name, columns.size() < given.size() ? given.get(columns.size()) : own, type));
    }
}
