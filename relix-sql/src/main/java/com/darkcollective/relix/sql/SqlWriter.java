package com.darkcollective.relix.sql;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.decimal.InferredParameters;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.lower.DeclaredSizes;
import com.darkcollective.relix.sql.lower.PlanSurvey;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.SqlPrinter;
import com.darkcollective.relix.sql.write.FilterParameters;
import com.darkcollective.relix.sql.write.ParametersAsWritten;
import com.darkcollective.relix.sql.write.QueryWriter;
import com.darkcollective.relix.sql.write.UnreadParameters;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes a bound plan as one SQL statement that gives the same rows. Immutable, and safe to share between threads. */
public final class SqlWriter {
    private final DialectProfile target;
    private final boolean positional;
    private final boolean targetCollation;
    private final boolean approximate;
    private final UnaryOperator<RelationName> tableNames;

    SqlWriter(
            DialectProfile target,
            boolean positional,
            boolean targetCollation,
            boolean approximate,
            UnaryOperator<RelationName> tableNames) {
        this.target = target;
        this.positional = positional;
        this.targetCollation = targetCollation;
        this.approximate = approximate;
        this.tableNames = tableNames;
    }

    /** Writes every parameter as {@code ?}, as JDBC wants, even where the dialect can number them. */
    public SqlWriter withPositionalParameters() {
        return new SqlWriter(target, true, targetCollation, approximate, tableNames);
    }

    /**
     * Leaves the order of strings to the target's own collation, instead of asking for code point order. Use it when
     * the query was written for the database that will run it. No rule depends on the order of strings.
     */
    public SqlWriter withTargetCollation() {
        return new SqlWriter(target, positional, true, approximate, tableNames);
    }

    /**
     * Also writes what the target can only nearly compute, such as decimal arithmetic on SQLite, which is otherwise
     * refused. It never loosens a security barrier.
     */
    public SqlWriter withApproximation() {
        return new SqlWriter(target, positional, targetCollation, true, tableNames);
    }

    /** Writes each table under the name that the target knows it by, in place of the one that it was declared with. */
    public SqlWriter withTableNames(UnaryOperator<RelationName> names) {
        return new SqlWriter(target, positional, targetCollation, approximate, names);
    }

    /**
     * Writes a plan that the binder, the SQL reader or the optimizer gave.
     *
     * @throws UnsupportedSqlException if the dialect cannot express it
     */
    public WrittenSql write(RelNode plan) {
        return write(plan, null);
    }

    /**
     * Writes a plan for the engine whose own SQL {@code original}, the plan before it was optimized, was read from.
     * Where that engine was free to choose when to test a condition that may fail, it stays free, which can be faster.
     *
     * @throws UnsupportedSqlException if the dialect cannot express it
     */
    public WrittenSql writeBack(RelNode plan, RelNode original) {
        return write(plan, original);
    }

    private WrittenSql write(RelNode plan, @Nullable RelNode original) {
        if (!plan.isBound()) {
            throw new IllegalArgumentException("only a bound plan can be written; see Binder.bind");
        }
        FilterParameters filters = new FilterParameters(plan, original);
        return write(filters.numbered(plan), original, filters);
    }

    private WrittenSql write(RelNode plan, @Nullable RelNode original, FilterParameters filters) {
        return DeepStack.over(plan, () -> {
            Dialect dialect = Dialect.of(target);
            if (targetCollation) {
                dialect.keepOwnCollation();
            }
            if (approximate) {
                dialect.allowApproximation();
            }
            RelNode typed = dialect.prepared(InferredParameters.uncast(
                    original != null && dialect.showsSizes()
                            ? DeclaredSizes.restore(plan, original, target.name())
                            : plan));
            RelNode prepared = ParametersAsWritten.in(typed, plan, original, dialect);
            PlanSurvey survey = new PlanSurvey(prepared, tableNames, dialect);
            if (original != null) {
                survey.cameFrom(original);
            }
            Query query = QueryWriter.statement(prepared, survey, dialect);
            List<Name> names = Lists.map(
                    plan.heading(), column -> Name.quoted(column.name().text()));
            SqlPrinter printer = new SqlPrinter(dialect, positional, survey::hasColumn);
            String text = printer.print(query, names);
            Query whole = original == null || positional
                    ? query
                    : UnreadParameters.keptIn(query, original, printer::hasPrinted, dialect);
            if (whole != query) {
                printer = new SqlPrinter(dialect, positional, survey::hasColumn);
                text = printer.print(whole, names);
            }
            return new WrittenSql(
                    text,
                    filters.ofTheQuery(printer.parameters()),
                    filters.byIndex(printer.parameters()),
                    dialect.warnings());
        });
    }
}
