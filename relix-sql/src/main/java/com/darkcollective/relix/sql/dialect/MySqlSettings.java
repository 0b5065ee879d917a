package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import java.util.Set;
import java.util.TreeSet;

/** The limits and shortcuts by which a server would change an answer, mostly without an error, lifted for just one statement. */
final class MySqlSettings {
    /** The characters of four bytes that MariaDB sorts by, unless it is told otherwise. */
    private static final int SORTED_CHARACTERS = 255;

    private final Set<String> ofMariaDb = new TreeSet<>();
    private final Set<String> ofMySql = new TreeSet<>();

    void survey(RelNode plan) {
        Parts.visit(plan, node -> {
            if (node instanceof RecursionNode) {
                ofMariaDb.add("max_recursive_iterations=4294967295");
                ofMySql.add("cte_max_recursion_depth=4294967295");
            }
            if (sorts(node)) {
                ofMariaDb.add("max_sort_length=65536");
            }
            if (node instanceof AggregationNode
                    && Lists.any(
                            node.expressions(),
                            item -> item instanceof AggregateCall call && CallWriter.joinsText(call))) {
                ofMariaDb.add("group_concat_max_len=1073741824");
                ofMySql.add("group_concat_max_len=1073741824");
            }
        });
    }

    /** MariaDB reuses a subquery's answer for outer values that their column's collation holds equal, as 'a' and 'A'. */
    void forgoSubqueryCache() {
        ofMariaDb.add("optimizer_switch='subquery_cache=off'");
    }

    /** Whether an operator may sort long text. */
    private static boolean sorts(RelNode node) {
        return switch (node.kind()) {
            case SORT, AGGREGATION, WINDOW, DISTINCT_ON, LIMIT_WITH_TIES ->
                Lists.any(node.expressions(), MySqlSettings::hasLongText);
            case DISTINCT, INTERSECTION_ALL, DIFFERENCE_ALL ->
                Lists.any(node.heading(), column -> isLongText(column.type()));
            default -> false;
        };
    }

    private static boolean hasLongText(Operand value) {
        return isLongText(value.type())
                || ((value instanceof WindowCall || value instanceof AggregateCall)
                        && Lists.any(value.operands(), MySqlSettings::hasLongText));
    }

    private static boolean isLongText(Type type) {
        return type.isText() && (type.precision() == 0 || type.precision() > SORTED_CHARACTERS);
    }

    String preamble() {
        return ofMariaDb.isEmpty() ? "" : "/*M! SET STATEMENT " + String.join(", ", ofMariaDb) + " FOR*/\n";
    }

    String hint() {
        return ofMySql.isEmpty() ? "" : " /*+ SET_VAR(" + String.join(") SET_VAR(", ofMySql) + ") */";
    }
}
