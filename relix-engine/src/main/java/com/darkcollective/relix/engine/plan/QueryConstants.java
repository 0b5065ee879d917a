package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.coercion.Arguments;
import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.sql.decimal.InferredParameters;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fixes what must have one value across all engines: the parameters, and the time at which the query began. */
final class QueryConstants {
    private final List<? extends @Nullable Object> parameters;
    private final Instant now;
    private boolean widened;

    private QueryConstants(List<? extends @Nullable Object> parameters, Instant now) {
        this.parameters = parameters;
        this.now = now;
    }

    /** A value that is wider than its parameter's inferred type, if any, keeps its own, so the plan is typed again. */
    static RelNode fix(RelNode plan, List<? extends @Nullable Object> parameters, SourceCatalog catalog) {
        QueryConstants constants = new QueryConstants(parameters, Instant.now().truncatedTo(ChronoUnit.MICROS));
        RelNode open = InferredParameters.forFractions(
                plan,
                parameter -> constants.isWider(parameter)
                        && !constants.valueOf(parameter).type().isInteger());
        RelNode fixed = Parts.rewrite(open, node -> node.mapExpressions(constants::fix));
        return constants.widened
                ? Binder.bind(fixed, withScannedTables(catalog, fixed)).plan()
                : fixed;
    }

    private boolean isWider(ParameterOperand parameter) {
        Type given = valueOf(parameter).type();
        Type common = CommonTypes.of(given, parameter.type());
        boolean open = InferredParameters.isOpen(parameter)
                || InferredParameters.isBesideADecimal(parameter)
                || parameter.type().equals(Type.NULL);
        return open && common != null && !common.equals(parameter.type());
    }

    private Operand fix(Operand operand) {
        if (operand instanceof FunctionCall call && call.has(FunctionProperty.READS_THE_CLOCK)) {
            return LiteralOperand.of(now, call.location());
        }
        if (operand instanceof NullPredicate test && test.value() instanceof ParameterOperand parameter) {
            // As in "$1 IS NULL OR …", where nothing gives the parameter a type, and none is needed.
            return valueOf(parameter).isNull() != test.isNegated() ? Predicates.TRUE : Predicates.FALSE;
        }
        if (operand instanceof CastOperand cast
                && cast.isImplicit()
                && cast.value().type().equals(Type.NULL)
                && !parameters.isEmpty()) {
            // What had no type may now have a wider one than that of what it meets.
            widened = true;
            return fix(cast.value());
        }
        if (!(operand instanceof ParameterOperand parameter)) {
            return operand.mapOperands(this::fix);
        }
        LiteralOperand value = valueOf(parameter);
        if (isWider(parameter)) {
            widened = true;
            return value;
        }
        if (parameter.isInferred()) {
            Arguments.requireFit(parameter, value);
        }
        Type type = parameter.type();
        if (type.equals(value.type())
                || (value.type().isInteger() && type.isInteger() && value.type().alwaysCastsTo(type))) {
            return new LiteralOperand(value.value(), type, value.location());
        }
        return CastOperand.of(value, type, parameter.location());
    }

    private LiteralOperand valueOf(ParameterOperand parameter) {
        if (parameter.number() > parameters.size()) {
            throw new RelixException("parameter $" + parameter.number() + " has no value", parameter.location());
        }
        return LiteralOperand.of(fromJdbc(parameters.get(parameter.number() - 1)), parameter.location());
    }

    private static @Nullable Object fromJdbc(@Nullable Object value) {
        if (value instanceof Timestamp timestamp) {
            return timestamp.toLocalDateTime();
        }
        return value instanceof Date date
                ? date.toLocalDate()
                : value instanceof Time time ? time.toLocalTime() : value;
    }

    /** A table that the script itself declares is in no source's catalog. */
    private static SymbolTable withScannedTables(SourceCatalog catalog, RelNode plan) {
        Set<Table> tables = Collections.newSetFromMap(new IdentityHashMap<>());
        Parts.visit(plan, node -> {
            if (node instanceof RelationNode scan && catalog.stored(scan.table()) == null) {
                tables.add(scan.table());
            }
        });
        return SymbolTable.empty().with(catalog).with(List.copyOf(tables));
    }
}
