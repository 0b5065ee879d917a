package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.OrderKey;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the items of a select list that ORDER BY and GROUP BY name by alias or by position. */
final class OutputNames {
    private static final int FEW = 16;

    private final Translation translation;
    private final List<Output> outputs;
    private @Nullable Map<String, List<Output>> byName;
    private int lookups;

    OutputNames(Translation translation, List<Output> outputs) {
        this.translation = translation;
        this.outputs = outputs;
    }

    /** In ORDER BY, the name of an output hides a column of FROM. */
    List<SortKey> sortKeys(List<OrderKey> order, Function<Expr, Operand> otherwise) {
        List<SortKey> keys = new ArrayList<>();
        for (OrderKey key : order) {
            SortOrder direction = translation.order(key);
            Expr written = key.value();
            if (written == null) {
                outputs.forEach(output -> keys.add(new SortKey(output.value(), direction)));
            } else {
                Operand output = find(written);
                keys.add(new SortKey(output == null ? otherwise.apply(written) : output, direction));
            }
        }
        return keys;
    }

    /** The output that a number or a bare name means, or null. */
    @Nullable
    Operand find(Expr item) {
        if (item instanceof Expr.Constant constant && constant.value() instanceof Long position) {
            if (position < 1 || position > outputs.size()) {
                throw translation.error("the select list has no position " + position, item.at());
            }
            return outputs.get(position.intValue() - 1).value();
        }
        if (!(item instanceof Expr.Reference alias) || alias.table() != null) {
            return null;
        }
        Operand found = null;
        for (Output output : namesakes(alias.name())) {
            if (translation.semantics.refersTo(alias.name(), output.name())) {
                if (found != null && !found.equals(output.value())) {
                    throw translation.error(
                            alias.name() + " is ambiguous: two items of the select list have that name", alias.at());
                }
                found = output.value();
            }
        }
        return found;
    }

    /** Indexed only once many keys have been looked up, which is rare. */
    private List<Output> namesakes(Name name) {
        if (byName == null && ++lookups > FEW) {
            byName = outputs.stream()
                    .collect(Collectors.groupingBy(output -> output.name().folded()));
        }
        return byName == null ? outputs : byName.getOrDefault(name.folded(), List.of());
    }
}
