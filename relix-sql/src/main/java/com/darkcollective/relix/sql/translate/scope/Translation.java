package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.catalog.FactTable;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.coercion.Widening;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.analysis.typing.TypeRules;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.OrderKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the translators of one query share. */
public final class Translation {
    public final SourceText source;
    public final Semantics semantics;
    public final SymbolTable symbols;
    public final ColumnFactory columns = new ColumnFactory();
    public final Coercions coercions;
    public final TypeRules types;
    public final WithScope withs;
    public final HugeInts hugeInts = new HugeInts();

    /** The name of the column of each scalar subquery, by where that stands. */
    public final Map<Integer, Name> subqueryNames = new HashMap<>();

    public final ResultSizes sizes = new ResultSizes();

    /** Whether a set-returning function has been called so far. Most queries then need no search for one. */
    public boolean callsSets;

    /** The aggregates in subqueries that belong to a query around them, by the columns that stand for them there. */
    public final Map<Column, Operand> outerAggregates = new HashMap<>();

    /** The engine's own types to which parameters have been cast, by their numbers. Their later uses have them too. */
    public final Map<Integer, Type> parameterTypes = new HashMap<>();

    /** Where the queries of EXISTS stand, whose columns do not matter. */
    public final Set<Integer> existenceTests = new HashSet<>();

    /** Null where the text is translated only once. */
    public @Nullable ImplicitColumns implicitColumns;

    private @Nullable TypeCatalog catalog;

    private int depth;
    private boolean hasParameters;

    public Translation(SourceText source, Semantics semantics, SymbolTable symbols) {
        this.source = source;
        this.semantics = semantics;
        this.symbols = symbols;
        this.coercions = semantics.has(Convention.NATIVE_FORMS)
                ? Coercions.asPostgreSql(new NativeCoercions())
                : new Coercions(true);
        this.types = new TypeRules(symbols.functions(), coercions);
        this.withs = new WithScope(semantics);
    }

    /** The engine's own types. Most queries need none, and never load them. */
    public TypeCatalog catalog() {
        if (catalog == null) {
            catalog = new TypeCatalog(semantics.routines(), symbols);
        }
        return catalog;
    }

    /** The type by which an overload is chosen for a value. */
    public Type plainType(Operand value) {
        if (value.type().kind() == TypeKind.NULL) {
            return value.kind() == Kind.LITERAL || value.contains(Kind.PARAMETER) ? TypeCatalog.UNKNOWN : Type.STRING;
        }
        return Coercions.isText(value) ? TypeCatalog.UNKNOWN : catalog().plain(value.type());
    }

    private final class NativeCoercions implements Coercions.Engine {
        @Override
        public @Nullable Type commonType(List<Operand> values) {
            return catalog().common(Lists.map(values, Translation.this::plainType));
        }

        /** The engine reads it as it parses the statement, so it cannot fail for a row. */
        @Override
        public Operand read(LiteralOperand text, Type type) {
            String name = Objects.requireNonNull(FactTable.nameOf(type));
            Type read = FactTable.type(name);
            Operand value = new FunctionCall(
                    NativeFunction.of(semantics.name(), NativeFunction.Syntax.CAST, name),
                    List.of(new LiteralOperand(text.value(), TypeCatalog.UNKNOWN, text.location())),
                    FunctionTraits.PURE.asLeakproof(),
                    read,
                    text.location());
            return read.equals(type) ? value : new CastOperand(value, type, text.location());
        }
    }

    /** Counts a level of recursion, which {@link #leave} ends, and gives its place. */
    public SourceLocation enter(int at) {
        SourceLocation location = source.at(at);
        Interruption.check();
        DeepStack.reach(++depth, location);
        return location;
    }

    public void leave() {
        depth--;
    }

    public Predicate compare(ComparisonOperator operator, Operand left, Operand right, SourceLocation location) {
        List<Operand> sides =
                coercions.comparable(List.of(beside(right.type(), left), beside(left.type(), right)), location);
        return new ComparisonPredicate(operator, sides.get(0), sides.get(1), location);
    }

    /** A value as it is compared. PostgreSQL takes a number beside a REAL as a DOUBLE. */
    public Operand beside(Type other, Operand value) {
        boolean widens = !semantics.has(Convention.KEEPS_SINGLE_PRECISION)
                && other.equals(Type.REAL)
                && value.type().isExactNumeric();
        return widens ? coercions.to(Type.DOUBLE, value) : value;
    }

    /** The arguments of a function that chooses among them, in the type in which the dialect has them meet. */
    public List<Operand> meeting(List<Operand> values) {
        Type portable = coercions.commonType(values);
        Type common = portable == null && semantics.has(Convention.NATIVE_FORMS)
                ? new NativeCoercions().commonType(values)
                : portable;
        return common != null && (portable == null || common.equals(Type.NUMBER) || common.isText())
                ? Lists.map(values, value -> coercions.to(common, value))
                : values;
    }

    public Operand parameter(int number, SourceLocation location) {
        hasParameters = true;
        return new ParameterOperand(number, Type.NULL, location);
    }

    public Operand parameter(String name, SourceLocation location) {
        hasParameters = true;
        return ParameterOperand.named(name, location);
    }

    /** Whether a value may be computed from a parameter, itself or in a column that it reads. */
    public boolean mayHoldAParameter(Operand value) {
        return hasParameters && (value.contains(Kind.PARAMETER) || value.contains(Kind.ATTRIBUTE));
    }

    /** A call of a function of the library. */
    public Operand call(ScalarFunction function, List<Operand> arguments, SourceLocation location) {
        return types.check(new FunctionCall(function.name(), arguments, location));
    }

    /** A cast. That of a string literal is made now, if it can be. */
    public Operand cast(Operand value, Type type) {
        if (value.type().equals(type)) {
            return value;
        }
        if (Coercions.isTypedText(value)) {
            return cast(value.operands().get(0), type);
        }
        if (type.kind() == TypeKind.CHAR
                && value instanceof ParameterOperand
                && value.type().equals(Type.NULL)) {
            // A parameter that merely took the type would be written bare, and its value would not be cut.
            return cast(CastOperand.of(value, Type.STRING, value.location()), type);
        }
        if (value instanceof LiteralOperand literal
                && value.type().isPlainText()
                && literal.value() instanceof String text) {
            try {
                Type spelt = coercions.isInTheSessionZone(type, text) ? Type.TIMESTAMP : type;
                return cast(new LiteralOperand(LiteralText.parse(spelt, text), spelt, value.location()), type);
            } catch (IllegalArgumentException notSpeltSo) {
                // It fails if it is evaluated, unless the target reads more spellings than relix does.
            }
        }
        return types.check(new CastOperand(value, type, value.location()));
    }

    /** The value of an expression that must be known before the query runs. */
    public LiteralOperand constant(Operand value, String what) {
        if (value instanceof LiteralOperand literal) {
            return literal;
        }
        if (value.isVolatile()
                || value.contains(Kind.PARAMETER)
                || value.contains(Kind.ATTRIBUTE)
                || value.containsAny(KindSet.SUBQUERIES)) {
            throw new SyntaxException(what + " that is not a constant is not supported", value.location());
        }
        RelNode row = new ValuesNode(
                List.of(Column.declared(null, Name.of("value"), value.type())), 1, List.of(value), value.location());
        return new LiteralOperand(
                ReferenceEvaluator.over(symbols).evaluate(row).rows().get(0).get(0), value.type(), value.location());
    }

    /** A value that the plan will hold twice, which is right only if it is not volatile. */
    public Operand repeatable(Operand value, String construct) {
        if (value.isVolatile()) {
            throw new SyntaxException(
                    construct + " with a volatile value is not supported; compute the value in a subquery",
                    value.location());
        }
        return value;
    }

    public RelNode widened(List<Type> wanted, RelNode relation) {
        return Widening.to(wanted, relation, columns, coercions);
    }

    public RelNode renamed(RelNode relation, Alias alias) {
        List<Column> heading = relation.heading();
        if (alias.columns().size() > heading.size()) {
            throw error(
                    alias.name() + " has " + heading.size() + " columns, but is given "
                            + alias.columns().size() + " names",
                    alias.at());
        }
        SourceLocation location = source.at(alias.at());
        List<Column> renamed = new ArrayList<>(heading.size());
        for (Column column : heading) {
            renamed.add(columns.create(
                    alias.name(),
                    renamed.size() < alias.columns().size() ? alias.columns().get(renamed.size()) : column.name(),
                    column.type()));
        }
        List<Operand> values = Lists.map(heading, column -> new AttributeOperand(column, location));
        if (!sizes.isEmpty()) {
            sizes.handOn(values, renamed);
        }
        return new RenameNode(alias.name(), values, renamed, relation, location);
    }

    public SortOrder order(OrderKey key) {
        return SortOrder.of(
                key.descending(),
                key.nullsFirst() == null ? semantics.sortsNullsFirst(key.descending()) : key.nullsFirst());
    }

    public BindingException error(String problem, int at) {
        return new BindingException(problem, source.at(at));
    }

    public SyntaxException unsupported(String feature, int at) {
        return new SyntaxException(feature + " is not supported", source.at(at));
    }
}
