package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.QueryChecker;
import com.darkcollective.relix.analysis.check.Verdict;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.cli.input.Query;
import com.darkcollective.relix.cli.output.CheckReport;
import com.darkcollective.relix.cli.output.Terminal;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "check",
        description = "Search for a database on which two queries differ, or a query and its optimized plan.")
final class CheckCommand implements Subcommand {
    @Mixin
    InputOptions options = new InputOptions();

    @Option(names = "--databases", paramLabel = "N", description = "How many databases to try; 1,000 by default.")
    int databases = 1_000;

    @Option(names = "--seed", paramLabel = "SEED", description = "Try other databases.")
    long seed;

    private boolean foundADifference;

    @Override
    public int run(Host host) {
        if (databases < 1) {
            throw new ParameterException(options.command.commandLine(), "--databases must be at least 1");
        }
        int status = options.forEachInput(host, SymbolTable.empty(), queries -> check(queries, host.terminal()));
        return status == Main.DONE && foundADifference ? Main.DIFFERENT : status;
    }

    private void check(List<Query> queries, Terminal terminal) {
        if (queries.size() > 2) {
            throw new RelixException(
                    "check takes one query or two, but the input holds " + queries.size(), SourceLocation.NONE);
        }
        queries.forEach(query -> refuseNativeCalls(query.plan()));
        Query first = queries.get(0);
        RelNode plan = first.plan();
        QueryChecker checker = QueryChecker.over(first.symbols()).withSeed(seed).withDatabases(databases);
        boolean alone = queries.size() == 1;
        Verdict verdict = alone
                ? checker.checkRewrite(
                        plan,
                        QueryOptimizer.standard()
                                .optimize(plan, first.symbols())
                                .plan())
                : checker.compare(plan, queries.get(1).plan());
        foundADifference |= verdict.differs();
        if (options.json) {
            terminal.print(List.of(CheckReport.json(first.file(), verdict)));
        } else {
            terminal.section(
                    first.inputName(),
                    alone
                            ? CheckReport.lines(verdict, "As written", "Optimized")
                            : CheckReport.lines(verdict, "First query", "Second query"));
        }
    }

    /** Only the databases on which such a call is never reached could be compared. */
    private static void refuseNativeCalls(RelNode plan) {
        for (AstNode node : Trees.nodes(plan)) {
            NativeFunction function = node instanceof Operand call ? NativeFunction.calledBy(call) : null;
            if (function != null && !function.has(FunctionProperty.RETURNS_SET)) {
                throw new RelixException(
                        "cannot check a query with " + function.word() + ", which only " + function.engine()
                                + " computes",
                        node.location());
            }
        }
    }
}
