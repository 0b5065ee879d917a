package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.ResolvedFunction;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that relix knows of a function. A definition is immutable: each method that adds to it gives a new one.
 *
 * @param <F> the class of this definition
 */
public abstract sealed class FunctionDefinition<F extends FunctionDefinition<F>> implements ResolvedFunction
        permits ScalarFunction, AggregateFunction {
    private final Name name;
    private final Typing typing;
    private EnumSet<FunctionProperty> properties = EnumSet.noneOf(FunctionProperty.class);
    private List<String> sqlNames = List.of();
    private @Nullable Spellings spellings;
    private @Nullable Function<Operand, String> cases;
    private @Nullable String engine;
    private @Nullable Type range;

    FunctionDefinition(Name name, Typing typing) {
        this.name = name;
        this.typing = typing;
    }

    FunctionDefinition(FunctionDefinition<F> original) {
        this(original.name, original.typing);
        properties = original.properties;
        sqlNames = original.sqlNames;
        spellings = original.spellings;
        cases = original.cases;
        engine = original.engine;
        range = original.range;
    }

    abstract F copy();

    private static FunctionDefinition<?> fieldsOf(FunctionDefinition<?> copy) {
        return copy;
    }

    /** The optimizer trusts these. */
    public final F with(FunctionProperty... more) {
        F copy = copy();
        fieldsOf(copy).properties = EnumSet.copyOf(properties);
        Collections.addAll(fieldsOf(copy).properties, more);
        return copy;
    }

    /** Its other names in SQL, in lower case. One such as {@code DuckDB:upper} holds for that dialect alone. */
    public final F readAs(String... names) {
        F copy = copy();
        fieldsOf(copy).sqlNames = List.of(names);
        return copy;
    }

    /**
     * Says how it is written, so that a dialect with no line here refuses it. A line has the names of dialects, perhaps
     * the {@linkplain #cases cases} for which it holds, and a template:
     *
     * <pre>
     * PostgreSQL,DuckDB  STRPOS({0}, {1})
     * SQLite [fails]     {0} &lt; 0
     * </pre>
     *
     * A template is a call, a CASE or in parentheses. It serves the calls whose last argument is the last that it
     * names, or all calls if it has <code>{*}</code>, which lists the arguments. <code>{||}</code> alone concatenates
     * them, and {@code -} refuses a case. An aggregate has only the form <code>NAME({*})</code>. The case {@code fails}
     * is a condition under which the call must fail, for an engine whose own function would not.
     */
    public final F spelled(String table) {
        F copy = copy();
        fieldsOf(copy).spellings = new Spellings(table);
        return copy;
    }

    /** Names the case of a bound call. Where a dialect has no line for that case, its plain one serves. */
    public final F cases(Function<Operand, String> caseOfCall) {
        F copy = copy();
        fieldsOf(copy).cases = caseOfCall;
        return copy;
    }

    /** Only the engine of this dialect computes it: relix never evaluates or folds a call, nor writes one for another. */
    public final F nativeTo(String dialect) {
        F copy = copy();
        fieldsOf(copy).engine = dialect;
        return copy;
    }

    /** An exact type that holds every result, and has fewer digits than the result's own. */
    public final F within(Type narrowest) {
        F copy = copy();
        fieldsOf(copy).range = narrowest;
        return copy;
    }

    @Override
    public final Name name() {
        return name;
    }

    public final Typing typing() {
        return typing;
    }

    @Override
    public final boolean has(FunctionProperty property) {
        return properties.contains(property);
    }

    public final List<String> sqlNames() {
        return sqlNames;
    }

    /** If not, it is written under its own name. */
    public final boolean isSpelled() {
        return spellings != null;
    }

    /** The template for just this case, which is empty for the plain one, or null if there is none. */
    public final @Nullable String spelling(String dialect, String when, int arguments) {
        return spellings == null ? null : spellings.find(dialect, when, arguments);
    }

    public final String caseOf(Operand call) {
        return cases == null ? "" : cases.apply(call);
    }

    /** The dialect to which it is native, or null. */
    public final @Nullable String engine() {
        return engine;
    }

    public final @Nullable Type range() {
        return range;
    }

    /** The definition that a bound call, scalar or not, holds. */
    public static FunctionDefinition<?> calledBy(Operand call) {
        ResolvedFunction function =
                call instanceof FunctionCall scalar ? scalar.function() : ((AggregateCall) call).function();
        if (function instanceof FunctionDefinition<?> definition) {
            return definition;
        }
        if (function instanceof NativeFunction own) {
            return call instanceof FunctionCall
                    ? ScalarFunction.of(own.word(), arguments -> null).nativeTo(own.engine())
                    : AggregateFunction.of(own.word(), arguments -> null).nativeTo(own.engine());
        }
        throw new IllegalArgumentException(call + " is not bound");
    }

    @Override
    public final String toString() {
        return name.text();
    }
}
