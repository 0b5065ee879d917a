package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.SORT_005;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A key that is a constant, or repeats an earlier one, breaks no tie. */
public final class IdleSortKeys extends LocalRule<IdleSortKeys.Keys> {
    protected record Keys(SortNode sort, List<SortKey> needed) {}

    public IdleSortKeys() {
        super(SORT_005, Kind.SORT);
    }

    /** A λ WITH TIES needs the τ below it as it is. */
    @Override
    protected boolean mayApplyIn(RelNode plan) {
        return !plan.contains(Kind.LIMIT_WITH_TIES);
    }

    @Override
    protected @Nullable Keys match(RelNode node, Site site) {
        SortNode sort = (SortNode) node;
        if (ColumnSet.among(sort.expressions()).size() == sort.expressions().size()) {
            return null; // The usual τ, by different columns.
        }
        Set<Operand> seen = new HashSet<>();
        List<SortKey> needed = new ArrayList<>();
        for (SortKey key : sort.keys()) {
            if (key.value().isVolatile() || (!(key.value() instanceof LiteralOperand) && seen.add(key.value()))) {
                needed.add(key);
            }
        }
        return needed.size() < sort.expressions().size() ? new Keys(sort, needed) : null;
    }

    @Override
    protected RelNode rewrite(Keys keys, Site site) {
        SortNode sort = keys.sort;
        return keys.needed.isEmpty() ? sort.input() : new SortNode(keys.needed, sort.input(), sort.location());
    }

    @Override
    protected String fired(Keys keys, RelNode result) {
        return "dropped the constant and repeated keys of τ";
    }
}
