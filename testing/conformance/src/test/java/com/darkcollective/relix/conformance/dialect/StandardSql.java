package com.darkcollective.relix.conformance.dialect;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.DialectProfile;
import java.util.List;
import java.util.Set;

/** A user's dialect: a little standard SQL, which DuckDB and PostgreSQL both run. It has no fence, and raises no errors. */
public final class StandardSql implements DialectProfile {
    @Override
    public String name() {
        return "standard SQL";
    }

    @Override
    public String identifier(Name name) {
        return '"' + (name.isQuoted() ? name.text() : name.folded()).replace("\"", "\"\"") + '"';
    }

    @Override
    public String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(
                Capability.EXACT_DECIMALS,
                Capability.NULL_ORDERING,
                Capability.NULL_SAFE_EQUALITY,
                Capability.LATERAL,
                Capability.INTERSECT_AND_EXCEPT,
                Capability.AGGREGATE_FILTER,
                Capability.WINDOWS,
                Capability.DEEP_CORRELATION,
                Capability.SCALAR_SUBQUERY_CHECKS_ROWS,
                Capability.RECURSION);
    }

    @Override
    public String spelling(Construct construct) {
        return switch (construct) {
            case LIMIT -> "FETCH FIRST {0} ROWS ONLY";
            case OFFSET -> "OFFSET {0} ROWS";
            case LIMIT_AND_OFFSET -> "OFFSET {1} ROWS FETCH NEXT {0} ROWS ONLY";
            case CODE_POINT_COLLATION -> "\"C\"";
            default -> null;
        };
    }

    @Override
    public String typeName(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, SMALLINT, INTEGER, BIGINT, DATE -> type.toString();
            case DECIMAL -> type.precision() > 0 && type.precision() <= 38 ? type.toString() : null;
            case STRING -> "VARCHAR";
            default -> null;
        };
    }

    @Override
    public String cast(Type from, Type to) {
        if (from.isExactNumeric() && to.equals(Type.NUMBER)) {
            return from.isInteger() ? "CAST({0} AS DECIMAL(19,0))" : "{0}";
        }
        boolean exact = (from.isInteger() && to.isExactNumeric()) || (from.isText() && to.equals(Type.DATE));
        return exact && typeName(to) != null ? "CAST({0} AS " + typeName(to) + ")" : null;
    }

    @Override
    public String arithmetic(ArithmeticOperator operator, Type left, Type right) {
        if (!left.isExactNumeric() || !right.isExactNumeric()) {
            return null;
        }
        return switch (operator) {
            case ADD -> "{0} + {1}";
            case SUBTRACT -> "{0} - {1}";
            case MULTIPLY -> "{0} * {1}";
            case REMAINDER -> "MOD({0}, {1})";
            default -> null;
        };
    }

    @Override
    public String function(String name, List<Type> arguments) {
        boolean numbers = arguments.stream().allMatch(Type::isExactNumeric);
        return switch (name + "/" + arguments.size()) {
            case "count/0" -> "COUNT(*)";
            case "count/1" -> "COUNT({0})";
            case "sum/1" -> numbers ? "SUM({0})" : null;
            case "min/1" -> numbers ? "MIN({0})" : null;
            case "max/1" -> numbers ? "MAX({0})" : null;
            case "row_number/0" -> "ROW_NUMBER()";
            case "rank/0" -> "RANK()";
            case "coalesce/2", "coalesce/3", "nz/2" -> "COALESCE({*})";
            case "length/1" -> "CHAR_LENGTH({0})";
            case "concat/2" -> arguments.stream().allMatch(Type::isText) ? "{0} || {1}" : null;
            default -> null;
        };
    }
}
