package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.testkit.ScriptText;

/** A bound plan, the declarations that it reads, and the seed that made both. */
public record RandomPlan(long seed, SymbolTable symbols, RelNode plan) {
    /** A script in the notation. */
    @Override
    public String toString() {
        return "-- seed " + seed + "\n" + ScriptText.of(symbols) + "query { " + plan + " };";
    }
}
