package com.darkcollective.relix.testkit;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.QueryChecker;
import com.darkcollective.relix.analysis.check.Verdict;
import com.darkcollective.relix.ast.RelNode;

/** {@link QueryChecker#checkRewrite} as an assertion, whose failure can be run again. */
public final class SameAnswer {
    private final SymbolTable symbols;
    private final QueryChecker checker;

    private SameAnswer(SymbolTable symbols, QueryChecker checker) {
        this.symbols = symbols;
        this.checker = checker;
    }

    /** Compares on the rows that the tables hold, and on 30 random databases. */
    public static SameAnswer over(SymbolTable symbols) {
        return new SameAnswer(symbols, QueryChecker.over(symbols)).withDatabases(30);
    }

    public SameAnswer withSeed(long seed) {
        return new SameAnswer(symbols, checker.withSeed(seed));
    }

    public SameAnswer withDatabases(int random) {
        return new SameAnswer(symbols, checker.withDatabases(random + 1));
    }

    /**
     * Compares two plans, bound or not.
     *
     * @return on how many databases the original gave any rows, which says how much the comparison was worth
     * @throws AssertionError if they differ, with both plans and a database of as few rows as will show it
     */
    public int check(RelNode original, RelNode rewritten) {
        RelNode bound = Binder.bind(original, symbols).plan();
        Verdict verdict;
        try {
            verdict = checker.checkRewrite(bound, rewritten);
        } catch (BindingException e) {
            throw failure("the rewritten plan does not bind: " + e.getMessage(), bound, rewritten, symbols);
        }
        if (verdict.differs()) {
            throw failure(
                    verdict.toString(),
                    bound,
                    rewritten,
                    symbols.with(verdict.counterexample().orElseThrow().tables()));
        }
        return verdict.databasesWithRows();
    }

    private static AssertionError failure(String problem, RelNode original, RelNode rewritten, SymbolTable database) {
        return new AssertionError(
                problem + "\noriginal:  " + original + "\nrewritten: " + rewritten + "\n" + ScriptText.of(database));
    }
}
