package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.cli.input.Query;
import com.darkcollective.relix.cli.output.JsonReport;
import com.darkcollective.relix.cli.output.RowReport;
import com.darkcollective.relix.cli.output.Terminal;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.io.InputStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run queries, and print their rows.")
final class RunCommand implements Subcommand {
    enum Engine {
        REFERENCE
    }

    @Mixin
    InputOptions options = new InputOptions();

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description = "reference (the default): a plain interpreter, for small tables.")
    Engine engine = Engine.REFERENCE;

    @Option(names = "--no-optimize", description = "Run each query as it was written.")
    boolean asWritten;

    @Override
    public int run(InputStream in, Terminal terminal) {
        return options.forEachQuery(in, terminal, query -> {
            Answer answer = answer(query);
            if (options.json) {
                terminal.print(List.of(JsonReport.answered(query.file(), answer)));
            } else {
                terminal.section(query.title(), RowReport.lines(answer));
            }
        });
    }

    private Answer answer(Query query) {
        RelNode plan = asWritten
                ? query.plan()
                : QueryOptimizer.standard()
                        .optimize(query.plan(), query.symbols())
                        .plan();
        return switch (engine) {
            case REFERENCE -> ReferenceEvaluator.over(query.symbols()).evaluate(plan);
        };
    }
}
