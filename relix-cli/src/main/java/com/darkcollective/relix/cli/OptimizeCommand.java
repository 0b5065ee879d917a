package com.darkcollective.relix.cli;

import com.darkcollective.relix.cli.output.JsonReport;
import com.darkcollective.relix.cli.output.PlanReport;
import com.darkcollective.relix.cli.output.Terminal;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(name = "optimize", description = "Optimize queries, and show what changed.")
final class OptimizeCommand implements Subcommand {
    enum Format {
        TREE,
        ALGEBRA
    }

    @Mixin
    InputOptions options = new InputOptions();

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description =
                    "tree (the default): the plan before and after, and the rules that fired. algebra: the plan in the notation.")
    Format to = Format.TREE;

    @Option(
            names = "--disable",
            paramLabel = "CODE",
            split = ",",
            converter = CodeConverter.class,
            description = "Rules to leave out; 'relix rules' lists them.")
    Set<OptimizationCode> disabled = EnumSet.noneOf(OptimizationCode.class);

    @Override
    public int run(InputStream in, Terminal terminal) {
        QueryOptimizer optimizer = QueryOptimizer.standard().without(disabled);
        return options.forEachQuery(in, terminal, query -> {
            OptimizationResult result = optimizer.optimize(query.plan(), query.symbols());
            if (options.json) {
                terminal.print(List.of(JsonReport.optimized(query.file(), result)));
            } else if (to == Format.ALGEBRA) {
                terminal.print(List.of("query { " + result.plan() + " };"));
            } else {
                terminal.section(query.title(), PlanReport.lines(result));
            }
        });
    }

    static final class CodeConverter implements ITypeConverter<OptimizationCode> {
        @Override
        public OptimizationCode convert(String id) {
            return OptimizationCode.parse(id.strip())
                    .orElseThrow(() -> new TypeConversionException(
                            "no rule has the code '" + id + "' ('relix rules' lists them)"));
        }
    }
}
