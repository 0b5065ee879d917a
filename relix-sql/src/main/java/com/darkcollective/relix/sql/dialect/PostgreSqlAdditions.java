package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.sql.catalog.Facts;
import com.darkcollective.relix.sql.catalog.Overloads;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells what the users of PostgreSQL databases have added to them from what every one has. */
public final class PostgreSqlAdditions {
    public static final Routines BUILT_IN = Facts.POSTGRESQL;

    private final Routines added;
    private final TypeCatalog catalog;

    public PostgreSqlAdditions(Routines added) {
        this.added = added;
        this.catalog = new TypeCatalog(BUILT_IN, SymbolTable.empty().with(added));
    }

    /** The query that prints the facts that are not built in, one to a row. */
    public static String query() {
        return "SELECT line FROM (" + Facts.postgreSqlQuery()
                + ") AS facts WHERE schema NOT IN ('pg_catalog', 'information_schema')";
    }

    /** Whether an expression, apart from its operands, is a call or a constant that takes PostgreSQL to compute. */
    public boolean needsPostgreSql(Operand expression) {
        NativeFunction function = NativeFunction.calledBy(expression);
        return function != null
                ? function.engine().equals(PostgreSqlProfile.PROFILE.name())
                : namedType(expression) != null;
    }

    /** Whether a database that has added these has the routine or the type that an expression names. */
    public boolean isAmong(Routines own, Operand expression) {
        NativeFunction function = NativeFunction.calledBy(expression);
        if (function == null || function.syntax() == NativeFunction.Syntax.CAST) {
            NativeType type = function == null ? namedType(expression) : find(Type.named(function.word()));
            return type == null
                    || !added.types(type.name()).contains(type)
                    || !own.types(type.name()).isEmpty();
        }
        List<Type> arguments = argumentTypes(expression, function.syntax());
        if (arguments == null || added.routines(function.word()).isEmpty()) {
            return true;
        }
        Overloads.Match match = new Overloads(catalog)
                .resolve(Overloads.Call.of(function, arguments), EnumSet.allOf(Routine.Kind.class));
        List<Routine> overloads = own.routines(function.word());
        return match == null
                ? !overloads.isEmpty()
                : match.isBuiltIn()
                        || Lists.any(
                                overloads,
                                routine -> routine.parameters()
                                        .equals(match.routine().parameters()));
    }

    private @Nullable NativeType namedType(Operand expression) {
        boolean names = expression.kind() == Kind.LITERAL || expression.kind() == Kind.CAST;
        return names && expression.type().isOpaque() ? find(expression.type()) : null;
    }

    private @Nullable NativeType find(Type type) {
        return catalog.find(type.kind() == TypeKind.ARRAY ? type.element() : type);
    }

    /** The types by which the overload was chosen, or null for a form of syntax, which has none. */
    private @Nullable List<Type> argumentTypes(Operand call, NativeFunction.Syntax syntax) {
        List<Operand> arguments = call instanceof AggregateCall aggregate && syntax != NativeFunction.Syntax.ORDERED_SET
                ? aggregate.arguments()
                : call.operands();
        List<Type> types = Lists.map(arguments, argument -> catalog.plain(argument.type()));
        return switch (syntax) {
            case CALL, VARIADIC, ORDERED_SET, OPERATOR -> types;
            case ANY, ALL -> {
                Type last = types.get(types.size() - 1);
                yield List.of(types.get(0), catalog.plain(Objects.requireNonNullElse(catalog.elementOf(last), last)));
            }
            default -> null;
        };
    }
}
