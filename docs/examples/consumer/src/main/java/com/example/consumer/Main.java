package com.example.consumer;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;

/** Optimizes one query, then prints its plan and the rules that fired. */
public final class Main {
    private static final String SCRIPT = """
            Customers := [
            | id | name |
            |----|------|
            | 1  | ada  |
            ];
            Orders := [
            | customer | amount |
            |----------|--------|
            | 1        | 250    |
            ];
            query { σ amount > 100 (Customers ⟕ id = customer Orders) };
            """;

    private Main() {}

    public static void main(String[] arguments) {
        Script script = Notation.parse(SCRIPT);
        OptimizationResult result =
                QueryOptimizer.standard().optimize(script.queries().get(0), SymbolTable.of(script));

        System.out.println(result.plan());
        result.trace().forEach(System.out::println);
    }
}
