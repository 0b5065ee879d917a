package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** A client binds the values that it wrote the query for, so a parameter that is no longer read must still be mentioned. */
public final class UnreadParameters {
    private UnreadParameters() {}

    /** The query, with a test that is always true, and that the engine drops as it plans, of those that it lacks. */
    public static Query keptIn(Query query, RelNode original, IntPredicate isRead, Dialect dialect) {
        if (!original.contains(Kind.PARAMETER) || !dialect.can(Capability.PARAMETERS_BY_USE)) {
            return query;
        }
        Map<Integer, ParameterOperand> unread = new TreeMap<>();
        for (ParameterOperand use : Trees.parameters(original)) {
            if (!isRead.test(use.number())) {
                unread.merge(use.number(), use, (first, next) -> first.type().equals(Type.NULL) ? next : first);
            }
        }
        List<Fragment> tests = new ArrayList<>(List.of(Fragment.atom("TRUE")));
        unread.forEach((number, use) -> tests.add(Fragment.atom(
                dialect.castTo(
                        use.type().equals(Type.NULL) ? Type.STRING : use.type(), Fragment.parameter(number), use),
                " IS NULL")));
        return unread.isEmpty()
                ? query
                : filtered(query, Fragment.atom("(", Fragment.joined(Precedence.OR, " OR ", tests), ")"));
    }

    private static Query filtered(Query query, Fragment test) {
        if (query instanceof Query.With with) {
            return new Query.With(with.definitions(), filtered(with.body(), test));
        }
        if (query instanceof Query.Compound compound) {
            List<Query> branches = new ArrayList<>(compound.branches());
            branches.set(0, filtered(branches.get(0), test));
            return new Query.Compound(
                    compound.operator(), branches, compound.outputs(), compound.order(), compound.limit());
        }
        return ((Query.Select) query).filtered(test);
    }
}
