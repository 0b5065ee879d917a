package com.darkcollective.relix.cli;

import com.darkcollective.relix.cli.output.Aligned;
import com.darkcollective.relix.optimizer.OptimizationCode;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "rules", description = "List the rules: code, phase and what each does.")
final class RulesCommand implements Subcommand {
    @Override
    public int run(Host host) {
        host.terminal()
                .print(Aligned.lines(Arrays.stream(OptimizationCode.values())
                        .map(code -> List.of(code.id(), code.phase().toString(), code.summary()))
                        .toList()));
        return Main.DONE;
    }
}
