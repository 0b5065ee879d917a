package com.darkcollective.relix.release.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.connector.test.ConnectorContract;
import com.darkcollective.relix.release.Finished;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles docs/examples/tracker, runs its own test, and gives it to the command. */
class TrackerExampleTest {
    private static final Path EXAMPLE = Page.ROOT.resolve("docs/examples/tracker");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    static Path folder;

    private static Path jar;

    @BeforeAll
    static void compile() {
        Path classes = folder.resolve("classes");
        Finished.tool(
                        "javac",
                        "-proc:none",
                        "-cp",
                        CLASS_PATH,
                        "-d",
                        classes,
                        EXAMPLE.resolve("src/main/java/com/example/tracker/TrackerConnector.java"),
                        EXAMPLE.resolve("src/test/java/com/example/tracker/TrackerServer.java"),
                        EXAMPLE.resolve("src/test/java/com/example/tracker/TrackerConnectorTest.java"))
                .success();
        jar = folder.resolve("tracker.jar");
        Finished.tool("jar", "-cf", jar, "-C", classes, ".", "-C", EXAMPLE.resolve("src/main/resources"), ".")
                .success();
    }

    private static URLClassLoader loader() throws IOException {
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, TrackerExampleTest.class.getClassLoader());
    }

    @TestFactory
    Stream<DynamicNode> itKeepsTheContract() throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        URLClassLoader loader = loader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            ConnectorContract test = loader.loadClass("com.example.tracker.TrackerConnectorTest")
                    .asSubclass(ConnectorContract.class)
                    .getConstructor()
                    .newInstance();
            Method stop = test.getClass().getMethod("stopServer");
            return test.agreesWithTheReference().onClose(() -> {
                try (loader) {
                    stop.invoke(test);
                } catch (ReflectiveOperationException | IOException e) {
                    throw new AssertionError(e);
                }
            });
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void theCommandJoinsItWithADatabaseAndPushesItsFiltersDown() throws Exception {
        try (URLClassLoader loader = loader();
                AutoCloseable server = (AutoCloseable) loader.loadClass("com.example.tracker.TrackerServer")
                        .getConstructor()
                        .newInstance()) {
            String location = (String) server.getClass().getMethod("location").invoke(server);

            assertThat(relix(location, "example-token").success())
                    .contains("kettle,3", "mug,3", "strainer,2", "teapot,1", "tray,3")
                    .as("of 240 tickets and 1,000 orders")
                    .containsPattern("desk +17 rows")
                    .containsPattern("shop +12 rows");

            Finished refused = relix(location, "a-wrong-token");
            assertThat(refused.status()).isNotZero();
            assertThat(refused.output()).contains("source desk: HTTP 401").doesNotContain("a-wrong-token");
        }
    }

    private static Finished relix(String location, String token) throws IOException, InterruptedException {
        ProcessBuilder command = Finished.builder(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                CLASS_PATH + File.pathSeparator + jar,
                "com.darkcollective.relix.cli.Main",
                "run",
                "--stats",
                "--format=csv",
                "--source=desk=" + location,
                "--source=shop=" + Page.ROOT.resolve("docs/examples/shop.sqlite"),
                EXAMPLE.resolve("complaints.sql"));
        command.environment().put("RELIX_DESK_PASSWORD", token);
        return Finished.process(command);
    }
}
