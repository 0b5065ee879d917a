package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.jdbc.catalog.QueryCatalog;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.WrittenSql;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads, optimizes and writes one query. */
record QueryPlanner(String sql, boolean prepared, RewriteOptions options, QueryCatalog catalog) {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);

    Plan plan() throws SQLException {
        try {
            SymbolTable symbols = catalog.symbols();
            for (String filter : options.rowFilters()) {
                symbols = READER.readRowFilter(filter, symbols);
            }
            symbols = symbols.withFilterValues(options.filterValues());
            return plan(READER.readQuery(sql, symbols), symbols);
        } catch (RelixException unread) {
            return declined(Reason.UNREAD, String.valueOf(unread.getMessage()));
        }
    }

    private Plan plan(RelNode query, SymbolTable symbols) throws SQLException {
        List<AstNode> nodes = Trees.nodes(query);
        List<ParameterOperand> parameters = Trees.parameters(query);
        if (!parameters.isEmpty() && (!prepared || StatementTexts.mayNumberParameters(sql))) {
            return declined(Reason.UNREAD, "a parameter must be a plain ?, in a prepared statement");
        }
        if (prepared
                && Lists.any(nodes, QueryPlanner::isSpeltWithAMark)
                && StatementTexts.placeholders(sql) > parameters.size()) {
            return declined(Reason.UNREAD, "in a prepared statement, the ? of an operator must be doubled");
        }
        if (Lists.any(nodes, node -> node instanceof RelationNode scan && !catalog.holds(scan.table()))) {
            return declined(Reason.UNCERTAIN, "it reads a system catalog");
        }
        if (Lists.any(nodes, node -> node instanceof Operand value && isComposite(value.type()))) {
            return declined(Reason.UNCERTAIN, "it has a value of a composite type");
        }
        if (Lists.any(nodes, this::mayCallAReader)) {
            return declined(Reason.EFFECTS, "a function has a namesake that may read tables");
        }
        Reason obstacle = obstacle(query, nodes);
        Rewrite optimized = null;
        if (obstacle == null) {
            OptimizationResult result = GainfulRules.OPTIMIZER.optimize(query, symbols);
            List<String> gains = GainfulRules.in(result);
            if (symbols.hasRowFilters() || !gains.isEmpty()) {
                optimized = write(result.plan(), result.original(), gains);
            }
        }
        Plan plan = new Plan(
                catalog.premises(),
                optimized,
                symbols.hasRowFilters() ? write(query, query, List.of()) : null,
                ParameterUses.of(parameters, nodes),
                Objects.requireNonNullElse(obstacle, Reason.NO_GAIN),
                "",
                new PlanTimings());
        // The tables may have grown, or lost an index, since they were described. With only one, little is at stake.
        if (nodes.stream().filter(RelationNode.class::isInstance).count() > 1) {
            plan.timings().demandReview();
        }
        return plan;
    }

    /** A rewrite may be run and thrown away, and may leave out a call or a table whose use would have been denied. */
    private @Nullable Reason obstacle(RelNode query, List<AstNode> nodes) {
        if (query.isVolatile() || query.contains(Kind.LOCK) || Lists.any(nodes, QueryPlanner::callsUnseenCode)) {
            return Reason.EFFECTS;
        }
        return catalog.isPlain() && !catalog.keepsSnapshot() ? null : Reason.UNCERTAIN;
    }

    private static boolean isSpeltWithAMark(AstNode node) {
        NativeFunction function = node instanceof Operand value ? NativeFunction.calledBy(value) : null;
        return function != null && function.word().contains("?");
    }

    private static boolean callsUnseenCode(AstNode node) {
        NativeFunction function = node instanceof Operand value ? NativeFunction.calledBy(value) : null;
        return function != null
                && (function.has(FunctionProperty.USER_DEFINED) || function.has(FunctionProperty.READS_TABLES));
    }

    /** relix chooses among the overloads of every schema, and the server among those on the search path. */
    private boolean mayCallAReader(AstNode node) {
        NativeFunction function = node instanceof Operand value ? NativeFunction.calledBy(value) : null;
        return function != null
                && function.has(FunctionProperty.USER_DEFINED)
                && !function.has(FunctionProperty.READS_TABLES)
                && Lists.any(
                        catalog.routines().routines(function.word()), each -> each.has(Routine.Trait.READS_TABLES));
    }

    /** No stamp stands for the fields of such a type. */
    private static boolean isComposite(Type type) {
        Type plain = type.withoutDomain();
        return plain.kind() == TypeKind.ARRAY
                ? isComposite(plain.element())
                : plain.kind() == TypeKind.RECORD && !plain.name().equals("record");
    }

    private Rewrite write(RelNode plan, RelNode original, List<String> gains) {
        WrittenSql written = Sql.writer(SqlDialect.POSTGRESQL)
                .withPositionalParameters()
                .withTargetCollation()
                .withTableNames(catalog::qualified)
                .writeBack(plan, original);
        if (!written.filterParameters().isEmpty()) {
            throw new RelixException(
                    "no value is given for the row filter's parameter "
                            + written.filterParameters().values().iterator().next(),
                    SourceLocation.NONE);
        }
        return new Rewrite(written.text(), written.parameters(), gains);
    }

    private Plan declined(Reason reason, String fault) {
        Plan plan = Plan.declined(catalog.premises(), reason, fault);
        // It may name a column that has been added since its table was described.
        if (!plan.premises().isEmpty()) {
            plan.timings().demandReview();
        }
        return plan;
    }
}
