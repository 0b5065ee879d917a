package com.darkcollective.relix.optimizer.internal.shared;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.HashSet;
import java.util.Set;

/** Names for new WITH queries, which no table and no other WITH query of a plan has. */
final class FreshNames {
    private final Set<String> taken = new HashSet<>();
    private final SymbolTable symbols;

    FreshNames(RelNode plan, SymbolTable symbols) {
        this.symbols = symbols;
        Parts.visit(plan, node -> {
            if (node instanceof WithNode with) {
                taken.add(with.name().folded());
            } else if (node instanceof RecursionNode recursion) {
                taken.add(recursion.name().folded());
            }
        });
    }

    Name after(Name model) {
        for (int suffix = 1; ; suffix++) {
            Name name = Name.of(model.text() + "_" + suffix);
            if (!symbols.declares(name) && taken.add(name.folded())) {
                return name;
            }
        }
    }
}
