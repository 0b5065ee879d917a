package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.jdbc.internal.Product;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link DatabaseMetaData} says of every federation, by the names of its methods. */
final class FixedMetaData {
    /** Every other question is answered no. */
    private static final Set<String> TRUE = Set.of(
            "isReadOnly",
            "isCatalogAtStart",
            "nullsAreSortedHigh",
            "nullPlusNonNullIsNull",
            "storesMixedCaseIdentifiers",
            "storesMixedCaseQuotedIdentifiers",
            "supportsColumnAliasing",
            "supportsTableCorrelationNames",
            "supportsExpressionsInOrderBy",
            "supportsOrderByUnrelated",
            "supportsGroupBy",
            "supportsGroupByUnrelated",
            "supportsGroupByBeyondSelect",
            "supportsLikeEscapeClause",
            "supportsNonNullableColumns",
            "supportsOuterJoins",
            "supportsFullOuterJoins",
            "supportsLimitedOuterJoins",
            "supportsCatalogsInDataManipulation",
            "supportsSchemasInDataManipulation",
            "supportsSubqueriesInComparisons",
            "supportsSubqueriesInExists",
            "supportsSubqueriesInIns",
            "supportsSubqueriesInQuantifieds",
            "supportsCorrelatedSubqueries",
            "supportsUnion",
            "supportsUnionAll",
            "supportsOpenCursorsAcrossCommit",
            "supportsOpenCursorsAcrossRollback",
            "supportsOpenStatementsAcrossCommit",
            "supportsOpenStatementsAcrossRollback");

    /** The headings of the listings that are empty, because a federation has no such things. */
    private static final Map<String, String> NONE = Map.of(
            "getProcedures",
                    "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS PROCEDURE_TYPE# SPECIFIC_NAME",
            "getUDTs", "TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE# REMARKS BASE_TYPE#",
            "getSuperTables", "TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME",
            "getVersionColumns",
                    "SCOPE# COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE# BUFFER_LENGTH# DECIMAL_DIGITS# PSEUDO_COLUMN#",
            "getClientInfoProperties", "NAME MAX_LEN# DEFAULT_VALUE DESCRIPTION");

    private FixedMetaData() {}

    /** Null if there is no answer. */
    static @Nullable Object answer(Method method, @Nullable Object[] arguments) {
        String name = method.getName();
        String heading = NONE.get(name);
        if (heading != null) {
            return new Listing(heading).orderedBy();
        }
        return switch (name) {
            case "getDatabaseProductName", "getDriverName" -> Product.NAME;
            case "getDatabaseProductVersion", "getDriverVersion" -> Product.VERSION;
            case "getDatabaseMajorVersion", "getDriverMajorVersion" -> Product.MAJOR_VERSION;
            case "getDatabaseMinorVersion", "getDriverMinorVersion" -> Product.MINOR_VERSION;
            case "getJDBCMajorVersion" -> 4;
            case "getJDBCMinorVersion" -> 2;
            case "getIdentifierQuoteString" -> "\"";
            case "getSearchStringEscape" -> "\\";
            case "getCatalogSeparator" -> ".";
            case "getCatalogTerm" -> "source";
            case "getSchemaTerm" -> "schema";
            case "getProcedureTerm" -> "procedure";
            case "getSQLKeywords" -> "EXPLAIN,ILIKE,LIMIT,OFFSET";
            case "getUserName",
                    "getExtraNameCharacters",
                    "getNumericFunctions",
                    "getStringFunctions",
                    "getSystemFunctions",
                    "getTimeDateFunctions" -> "";
            case "getDefaultTransactionIsolation" -> Connection.TRANSACTION_NONE;
            case "getResultSetHoldability" -> ResultSet.HOLD_CURSORS_OVER_COMMIT;
            case "getSQLStateType" -> DatabaseMetaData.sqlStateSQL;
            case "getRowIdLifetime" -> RowIdLifetime.ROWID_UNSUPPORTED;
            case "supportsTransactionIsolationLevel" -> are(arguments, Connection.TRANSACTION_NONE);
            case "supportsResultSetType" -> are(arguments, ResultSet.TYPE_FORWARD_ONLY);
            case "supportsResultSetConcurrency" ->
                are(arguments, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
            case "supportsResultSetHoldability" -> are(arguments, ResultSet.HOLD_CURSORS_OVER_COMMIT);
            default -> {
                if (method.getReturnType() == boolean.class) {
                    yield TRUE.contains(name);
                }
                yield name.startsWith("getMax") ? 0 : null;
            }
        };
    }

    private static boolean are(@Nullable Object[] arguments, Object... expected) {
        return Arrays.equals(arguments, expected);
    }
}
