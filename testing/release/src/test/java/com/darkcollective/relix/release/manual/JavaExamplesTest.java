package com.darkcollective.relix.release.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.release.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class JavaExamplesTest {
    @Test
    void theJavaOfTheManualCompilesAndPrintsWhatIsShown(@TempDir Path folder) throws IOException, InterruptedException {
        assertThat(Page.released()).isNotEmpty();
        List<Page> pages = Lists.concat(Page.all(), Page.released());
        Files.writeString(folder.resolve("Manual.java"), JavaExamples.program(pages));

        Finished run = Reader.runs(
                folder,
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Dfile.encoding=UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                "Manual.java");
        String output = run.success();

        List<Page.Block> blocks =
                pages.stream().flatMap(page -> JavaExamples.in(page).stream()).toList();
        String[] printed = output.split(JavaExamples.END + "\n", -1);
        assertThat(blocks).isNotEmpty().hasSize(printed.length - 1);
        for (int i = 0; i < blocks.size(); i++) {
            Shown.check(blocks.get(i), printed[i]);
        }
    }
}
