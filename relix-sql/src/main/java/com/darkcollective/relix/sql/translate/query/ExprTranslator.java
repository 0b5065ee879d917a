package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.SelectItem;
import com.darkcollective.relix.sql.syntax.TypeName;
import com.darkcollective.relix.sql.translate.scalar.ArraysAndRows;
import com.darkcollective.relix.sql.translate.scalar.Casts;
import com.darkcollective.relix.sql.translate.scalar.Operators;
import com.darkcollective.relix.sql.translate.scalar.SessionValues;
import com.darkcollective.relix.sql.translate.scalar.SqlTypes;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns an expression into a typed operand over the columns of FROM. Aggregates and window calls stay where they were written. */
public final class ExprTranslator {
    private final Translation translation;
    final FromScope scope;
    final Operators operators;
    final RowTranslator rows;
    private final CallTranslator calls;
    private final PredicateTranslator predicates;

    /** In HAVING, tells the columns that are grouped by. Any other yields to an alias of its name. */
    private java.util.function.@Nullable Predicate<Operand> isKey;

    ExprTranslator(Translation translation, FromScope scope) {
        this.translation = translation;
        this.scope = scope;
        this.operators = new Operators(translation);
        this.rows = new RowTranslator(translation, this);
        this.calls = new CallTranslator(translation, this);
        this.predicates = new PredicateTranslator(translation, this);
    }

    /** For an expression that can read no column. */
    public static ExprTranslator withoutTables(Translation translation) {
        return new ExprTranslator(translation, new FromScope(translation, null));
    }

    /** For an expression that reads the columns of one table. */
    public static ExprTranslator over(Table table, Translation translation, int at) {
        FromScope scope = new FromScope(translation, null);
        List<Column> columns =
                Lists.map(table.columns(), column -> translation.columns.create(null, column.name(), column.type()));
        scope.add(null, table.name().name(), columns, at);
        return new ExprTranslator(translation, scope);
    }

    /** The condition of a row filter, which reads its table's columns by name. */
    public static Operand rowFilter(
            Expr condition, Table table, SourceText source, Semantics semantics, SymbolTable symbols) {
        Translation translation = new Translation(source, semantics, symbols);
        Predicate test = over(table, translation, 0).condition(condition, "a row filter");
        Set<Column> own = FreeColumns.of(test);
        Substitution byName = read -> own.contains(read.column())
                ? new AttributeOperand(
                        Column.named(table.name().name(), read.column().name()), read.location())
                : read;
        return DeepStack.over(test, () -> byName.in(test));
    }

    /** For an expression that reads some columns by their bare names. */
    static ExprTranslator over(List<Column> columns, Translation translation, int at) {
        FromScope scope = new FromScope(translation, null);
        scope.add(null, null, columns, at);
        return new ExprTranslator(translation, scope);
    }

    /** Brings a SELECT's named windows and aliases into scope, once its FROM is done. */
    void enter(QueryExpr.Select select) {
        calls.define(select.windows());
        if (translation.semantics.has(Convention.REUSES_ALIASES)) {
            scope.aliases.addAll(select.items());
        }
    }

    /** Whether a column belongs to this query, and not to one around it. */
    boolean isLocal(Column column) {
        return scope.aggregates.isLocal(column);
    }

    boolean sawAggregate() {
        return calls.sawAggregate() || !scope.aggregates.isEmpty();
    }

    boolean sawWindow() {
        return calls.sawWindow();
    }

    /** The condition of a clause that is evaluated for each row. */
    Predicate condition(Expr expr, String clause) {
        return translation.coercions.condition(perRow(expr, clause));
    }

    public Operand perRow(Expr expr, String place) {
        return AggregatePlacement.perRow(operand(expr), place);
    }

    Operand having(Expr expr, java.util.function.Predicate<Operand> grouped) {
        isKey = grouped;
        return AggregatePlacement.withoutWindows(operand(expr), "HAVING");
    }

    Operand operand(Expr expr) {
        SourceLocation location = translation.enter(expr.at());
        Operand operand = translate(expr, location);
        Limits.checkNodes(operand.size(), location); // BETWEEN repeats its value, so nesting it doubles the size.
        translation.leave();
        return operand;
    }

    List<Operand> operands(List<Expr> exprs) {
        return Lists.map(exprs, this::operand);
    }

    RelNode subquery(QueryExpr query) {
        return new QueryTranslator(translation, scope).translate(query);
    }

    private Operand translate(Expr expr, SourceLocation location) {
        if (expr instanceof Expr.Reference reference) {
            return reference(reference, location);
        }
        if (expr instanceof Expr.Constant constant) {
            return LiteralOperand.of(constant.value(), location);
        }
        if (expr instanceof Expr.Binary binary) {
            return operators.binary(binary.operator(), operand(binary.left()), operand(binary.right()), location);
        }
        if (expr instanceof Expr.Call call) {
            return calls.call(call, location);
        }
        if (expr instanceof Expr.Cast cast) {
            Operand value = cast(cast.value(), cast.type());
            if (cast.value() instanceof Expr.Parameter parameter
                    && value instanceof ParameterOperand
                    && value.type().isOpaque()) {
                translation.parameterTypes.putIfAbsent(parameter.number(), value.type());
            }
            return value;
        }
        if (expr instanceof Expr.Case conditional) {
            return conditional(conditional, location);
        }
        if (expr instanceof Expr.Signed signed) {
            return operators.signed(signed.negative(), operand(signed.value()), location);
        }
        if (expr instanceof Expr.Concatenation concatenation) {
            return operators.concatenation(operands(concatenation.parts()), location);
        }
        if (expr instanceof Expr.Scalar scalar) {
            RelNode relation = subquery(scalar.query());
            Operand value = translation.types.check(new ScalarSubquery(relation, Type.UNRESOLVED, location));
            translation.subqueryNames.put(scalar.at(), relation.heading().get(0).name());
            return value;
        }
        if (expr instanceof Expr.Parameter parameter) {
            Operand untyped = translation.parameter(parameter.number(), location);
            Type settled = translation.parameterTypes.get(parameter.number());
            return settled == null ? untyped : translation.coercions.to(settled, untyped);
        }
        if (expr instanceof Expr.NamedParameter parameter) {
            return translation.parameter(parameter.name(), location);
        }
        if (expr instanceof Expr.IntervalOf interval) {
            return operators.interval(operand(interval.amount()), interval.unit(), interval.at());
        }
        if (expr instanceof Expr.Collated collated) {
            return Casts.collate(operand(collated.value()), collated.collation(), translation);
        }
        Operand own = nativeForm(expr, location);
        return own != null ? own : predicates.translate(expr, location);
    }

    /** Null for a predicate. */
    private @Nullable Operand nativeForm(Expr expr, SourceLocation location) {
        int at = expr.at();
        if (expr instanceof Expr.Operation operation) {
            return operators.operation(
                    operation.schema(), operation.symbol(), operands(operation.operands()), location);
        }
        if (expr instanceof Expr.ArrayOf array) {
            return new ArraysAndRows(translation, "an array", at).array(operands(array.members()));
        }
        if (expr instanceof Expr.ArrayQuery array) {
            return new ArraysAndRows(translation, "an array", at).array(subquery(array.query()));
        }
        if (expr instanceof Expr.Row row) {
            return new ArraysAndRows(translation, "a row value outside a comparison", at).row(rows.fields(row));
        }
        if (expr instanceof Expr.Subscript subscript) {
            return new ArraysAndRows(translation, "a subscript", at)
                    .subscript(operand(subscript.value()), subscript.shape(), operands(subscript.indexes()));
        }
        if (expr instanceof Expr.Field field) {
            return rows.field(field);
        }
        if (expr instanceof Expr.WholeRow row) {
            return rows.whole(row);
        }
        if (expr instanceof Expr.Bits bits) {
            if (!translation.semantics.has(Convention.NATIVE_FORMS)) {
                throw translation.unsupported("a bit string", at);
            }
            return new LiteralOperand(bits.text(), Type.named("\"bit\""), location);
        }
        if (expr instanceof Expr.NamedArgument || expr instanceof Expr.Variadic) {
            throw translation.unsupported("a named or variadic argument here", at);
        }
        return expr instanceof Expr.SessionValue value ? SessionValues.of(value, translation) : null;
    }

    /** The members of an array that is written out are each cast to the type of the elements. */
    private Operand cast(Expr value, TypeName type) {
        if (!(value instanceof Expr.ArrayOf array) || !type.isArray()) {
            Operand cast = Casts.cast(operand(value), type, translation);
            if (value.at() == type.at()
                    && cast.type().kind() == TypeKind.OTHER
                    && translation.semantics.has(Convention.NATIVE_FORMS)
                    && translation.catalog().find(cast.type()) == null) {
                throw translation.error(
                        "unknown type " + cast.type().name() + " before a string; an alias takes \"double quotes\"",
                        type.at());
            }
            return cast;
        }
        ArraysAndRows arraysAndRows = new ArraysAndRows(translation, "an array", array.at());
        translation.enter(array.at());
        List<Operand> members = Lists.map(array.members(), member -> {
            if (member instanceof Expr.ArrayOf) {
                return cast(member, type);
            }
            Operand element = operand(member);
            return Casts.cast(element, element.type().kind() == TypeKind.ARRAY ? type : type.element(), translation);
        });
        translation.leave();
        return Casts.cast(arraysAndRows.array(members, SqlTypes.of(type, translation)), type, translation);
    }

    private Operand reference(Expr.Reference reference, SourceLocation location) {
        SelectItem.Value item =
                !scope.aliases.isEmpty() && yieldsToAnAlias(reference, location) ? scope.aliases.find(reference) : null;
        if (item != null) {
            return aliased(item, reference);
        }
        try {
            return new AttributeOperand(scope.resolve(reference), location);
        } catch (BindingException unknown) {
            return rows.computedColumn(reference, unknown);
        }
    }

    private boolean yieldsToAnAlias(Expr.Reference reference, SourceLocation location) {
        Column local = scope.findLocal(reference);
        return local == null
                || (isKey != null && !calls.isInAggregate() && !isKey.test(new AttributeOperand(local, location)));
    }

    private Operand aliased(SelectItem.Value item, Expr.Reference reference) {
        java.util.function.Predicate<Operand> around = isKey;
        isKey = null;
        Operand value = operand(item.value());
        isKey = around;
        return translation.repeatable(value, "using the alias " + reference.name());
    }

    private Operand conditional(Expr.Case conditional, SourceLocation location) {
        Operand subject = conditional.subject() == null ? null : operand(conditional.subject());
        if (subject != null && subject.isVolatile() && conditional.branches().size() > 2) {
            if (translation.semantics.has(Convention.NATIVE_FORMS)) {
                return operators.choice(
                        subject, operands(conditional.branches()), operand(conditional.otherwise()), location);
            }
            translation.repeatable(subject, "CASE");
        }
        List<Operand> parts = operands(conditional.branches());
        for (int i = 0; subject != null && i < parts.size(); i += 2) {
            parts.set(
                    i,
                    operators.compare(
                            ComparisonOperator.EQUAL,
                            subject,
                            parts.get(i),
                            parts.get(i).location()));
        }
        parts.add(operand(conditional.otherwise()));
        SetReturningCalls.refuseIn(parts, "CASE", translation);
        return translation.types.check(new CaseOperand(parts, Type.UNRESOLVED, location));
    }
}
