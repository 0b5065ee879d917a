package com.darkcollective.relix.release.artifacts;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.release.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs docs/examples/consumer, which maven-invoker-plugin has built. */
class ConsumerIT {
    private static final Path MODULES = Built.ROOT.resolve("testing/release/target/examples/consumer/target/modules");
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final String MODULE = "com.example.consumer";
    private static final String MAIN = MODULE + ".Main";

    @Test
    void getsTheCoreOfThisBuildAndNothingElse() throws IOException {
        try (Stream<Path> jars = Files.list(MODULES)) {
            assertThat(jars).hasSize(Built.CORE.size() + 1);
        }
        for (Path jar : Built.coreJars()) {
            assertThat(MODULES.resolve(jar.getFileName())).hasSameBinaryContentAs(jar);
        }
    }

    @Test
    void optimizesOnTheModulePath() throws Exception {
        assertOptimizes(JAVA, "--module-path=" + MODULES, "--module=" + MODULE + "/" + MAIN);
    }

    @Test
    void optimizesOnTheClassPath() throws Exception {
        assertOptimizes(JAVA, "--class-path=" + MODULES + "/*", MAIN);
    }

    @Test
    void optimizesInAnImageOfJavaBaseAndRelix(@TempDir Path folder) throws Exception {
        Path image = folder.resolve("image");
        Finished.tool("jlink", "-p", MODULES, "--add-modules", MODULE, "--output", image)
                .success();
        Path java = image.resolve("bin/java");

        assertThat(Finished.process(java, "--list-modules").success().lines())
                .map(line -> line.replaceAll("@.*", ""))
                .containsExactlyInAnyOrder(
                        "java.base",
                        "com.darkcollective.relix.ast",
                        "com.darkcollective.relix.analysis",
                        "com.darkcollective.relix.optimizer",
                        MODULE);
        assertOptimizes(java, "--module=" + MODULE + "/" + MAIN);
    }

    private static void assertOptimizes(Path java, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = Finished.builder(java, "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8");
        builder.command().addAll(List.of(arguments));
        assertThat(Finished.process(builder).success())
                .startsWith("Customers ⨝ Customers.id = Orders.customer σ Orders.amount > 100 (Orders)")
                .contains("JOIN-004");
    }
}
