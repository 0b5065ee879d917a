package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlReader;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a query, or of its {@code EXPLAIN}. It is read and optimized when first needed, and planned for each set of values. */
final class PreparedQuery {
    static final List<Column> EXPLANATION = List.of(Column.declared(null, Name.of("plan"), Type.STRING));

    private static final Pattern FIRST_WORD =
            Pattern.compile("(?s)(?:[\\s\\uFEFF]++|--[^\\r\\n]*+|/\\*.*?\\*/)*+(\\w+)");
    private static final Pattern NO_QUERY = Pattern.compile(
            "INSERT|UPDATE|DELETE|MERGE|TRUNCATE|COPY|CREATE|ALTER|DROP|COMMENT|GRANT|REVOKE|REFRESH|VACUUM|ANALYZE|CALL|DO|SET|RESET|SHOW|USE|LOCK|BEGIN|START|COMMIT|ROLLBACK|SAVEPOINT|VERBOSE");

    private record Optimized(RelNode plan, List<Type> parameters) {}

    private final Federation federation;
    private final SqlReader reader;
    private final boolean explains;
    private final String sql;
    private volatile @Nullable Optimized optimized;

    PreparedQuery(FederatedConnection connection, String text) throws SQLException {
        this.federation = connection.federation();
        this.reader = Sql.reader(connection.configuration().dialect());
        Matcher first = FIRST_WORD.matcher(text);
        this.explains = first.lookingAt() && first.group(1).equalsIgnoreCase("EXPLAIN");
        // Blanks keep each fault at its place.
        this.sql = explains
                ? text.substring(0, first.start(1)) + " ".repeat(first.group(1).length()) + text.substring(first.end())
                : text;
        String verb = first.reset(sql).lookingAt() ? first.group(1).toUpperCase(Locale.ROOT) : "";
        if (NO_QUERY.matcher(verb).matches()) {
            throw new SQLFeatureNotSupportedException(
                    (explains ? "EXPLAIN " : "") + verb
                            + " is not supported: a federation is read-only, and runs a query or its EXPLAIN",
                    "0A000");
        }
    }

    boolean explains() {
        return explains;
    }

    List<Column> columns() {
        return explains ? EXPLANATION : read().plan().heading();
    }

    List<Type> parameterTypes() {
        return read().parameters();
    }

    /** An explanation is never run, and so nothing would tell that it is out of date. */
    ExecutionPlan plan(Parameters values) throws SQLException {
        Optimized kept = optimized;
        Optimized current = kept == null || explains ? read() : kept;
        return federation.plan(current.plan(), values.of(current.parameters()));
    }

    /** Has it read again, against the tables as they then are. */
    void forget() {
        optimized = null;
    }

    private Optimized read() {
        SymbolTable symbols = federation.symbols();
        RelNode query = reader.readQuery(sql, symbols);
        List<Type> types = new ArrayList<>();
        for (ParameterOperand parameter : Trees.parameters(query)) {
            while (types.size() < parameter.number()) {
                types.add(Type.NULL);
            }
            if (!parameter.type().equals(Type.NULL)) {
                types.set(parameter.number() - 1, parameter.type());
            }
        }
        Optimized fresh =
                new Optimized(QueryOptimizer.standard().optimize(query, symbols).plan(), types);
        optimized = fresh;
        return fresh;
    }
}
