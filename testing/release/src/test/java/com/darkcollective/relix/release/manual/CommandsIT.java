package com.darkcollective.relix.release.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.release.Finished;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each {@code ./relix} command that the manual shows, as a reader would, and compares the output shown. */
@DisabledOnOs(OS.WINDOWS)
class CommandsIT {
    private static final int FOUND_A_DIFFERENCE = 3;

    static Stream<Page.Block> blocks() {
        return Page.all().stream()
                .flatMap(page -> page.blocks().stream())
                .filter(block -> !commands(block).isEmpty());
    }

    private static List<String> commands(Page.Block block) {
        return block.code()
                .replace("\\\n", " ")
                .lines()
                .filter(line -> line.startsWith("./relix "))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("blocks")
    void aCommandDoesWhatIsShown(Page.Block block, @TempDir Path folder) throws IOException, InterruptedException {
        StringBuilder printed = new StringBuilder();
        for (String command : commands(block)) {
            Finished run = Reader.runs(folder, "bash", "-o", "pipefail", "-c", command);
            assertThat(run.status())
                    .as("%s%n%s", command, run.output())
                    .isIn(command.startsWith("./relix check") ? List.of(0, FOUND_A_DIFFERENCE) : List.of(0));
            printed.append(run.output());
        }
        Shown.check(block, printed.toString());
    }
}
