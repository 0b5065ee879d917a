package com.darkcollective.relix.bench.side.calcite;

import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;

/** Reads SQL with Calcite's own parser, validator and converter, which are told to optimize nothing. */
final class SqlConversion {
    /** A string, or else an alias from the corpora that Calcite reserves. */
    private static final Pattern STRING_OR_RESERVED =
            Pattern.compile("'[^']*'|\\b(at|character|value|returns)\\b", Pattern.CASE_INSENSITIVE);

    private static final SqlParser.Config PARSER =
            SqlParser.config().withUnquotedCasing(Casing.TO_LOWER).withConformance(SqlConformanceEnum.LENIENT);

    private static final SqlToRelConverter.Config PLAIN = SqlToRelConverter.config()
            .withExpand(false)
            .withTrimUnusedFields(false)
            .withDecorrelationEnabled(false);

    private SqlConversion() {}

    static RelNode convert(String sql, Catalog catalog) {
        SqlValidator validator = SqlValidatorUtil.newValidator(
                SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(SqlLibrary.STANDARD, SqlLibrary.POSTGRESQL),
                catalog.reader,
                catalog.cluster.getTypeFactory(),
                SqlValidator.Config.DEFAULT
                        .withConformance(SqlConformanceEnum.LENIENT)
                        .withIdentifierExpansion(true));
        SqlToRelConverter converter = new SqlToRelConverter(
                null, validator, catalog.reader, catalog.cluster, StandardConvertletTable.INSTANCE, PLAIN);
        return converter.convertQuery(parse(sql), true, true).project();
    }

    /** Changes the few words of the corpora that Calcite cannot read. */
    static String respell(String sql) {
        return STRING_OR_RESERVED
                .matcher(sql)
                .replaceAll(match -> match.group(1) == null ? "$0" : "$0_")
                .replace("concat(", "\"CONCAT\"("); // Its library functions are named in capitals.
    }

    private static SqlNode parse(String sql) {
        try {
            return SqlParser.create(sql, PARSER).parseStmtList().get(0);
        } catch (SqlParseException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
