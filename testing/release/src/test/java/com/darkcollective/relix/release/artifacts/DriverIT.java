package com.darkcollective.relix.release.artifacts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.darkcollective.relix.jdbc.RelixDriver;
import com.darkcollective.relix.release.Finished;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDBC driver as it is shipped, each time in a process that has nothing else. */
class DriverIT {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final Path CLIENT = Built.ROOT.resolve("testing/release/target/test-classes");
    private static final Path SHOP = Built.ROOT.resolve("docs/examples/shop.sqlite");
    private static final Path RETURNS = Built.ROOT.resolve("docs/examples/returns.csv");

    private static final List<String> ONE_JAR = List.of("-Djar=" + Built.driverJar(), "--class-path=" + CLIENT);

    private static final Object[] ON_SQLITE = {
        "jdbc:relix:sqlite:" + SHOP, "SELECT min(item) FROM orders WHERE item > 'm'"
    };

    private static final Object[] FEDERATED = {
        "jdbc:relix:federation",
        "SELECT DISTINCT item FROM orders o JOIN returns r ON r.order_id = o.id WHERE reason = 'broken' ORDER BY 1",
        "source.shop",
        SHOP,
        "source.returns",
        RETURNS
    };

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneDatabaseNeedsNoDuckDb(boolean asModules) throws Exception {
        assertThat(client(on(asModules, withoutDuckDb()), ON_SQLITE).success().lines())
                .containsExactly("mug");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFederationNeedsOnlyTheListedLibraries(boolean asModules) throws Exception {
        assertThat(client(on(asModules, jars()), FEDERATED).success().lines()).containsExactly("mug", "teapot", "tray");
    }

    @Test
    void aFederationSaysThatItNeedsDuckDb() throws Exception {
        Finished client = client(on(false, withoutDuckDb()), FEDERATED);
        assertThat(client.status()).isOne();
        assertThat(client.output()).hasLineCount(1).contains("duckdb_jdbc");
    }

    /** A row filter shows in the answer, so it proves that the catalog was read, and the query rewritten. */
    @Test
    void rewritesForPostgresInEachForm() throws Exception {
        assumeTrue(PostgresServer.isInstalled(), "PostgreSQL is not installed");
        try (PostgresServer server = PostgresServer.start();
                Connection owner = DriverManager.getConnection(server.url());
                Statement statement = owner.createStatement()) {
            statement.execute("CREATE TABLE t (n int); INSERT INTO t VALUES (1), (2), (4)");
            String url = server.url().replace("jdbc:", "jdbc:relix:");
            for (List<String> options : List.of(on(false, withoutDuckDb()), on(true, withoutDuckDb()), ONE_JAR)) {
                assertThat(client(options, url, "SELECT sum(n) FROM t", "relix.rowFilter", "t WHERE n > 1")
                                .success()
                                .lines())
                        .containsExactly("6");
            }
        }
    }

    @Test
    void aSqlClientLoadsTheOneJar() throws Exception {
        assertThat(client(ONE_JAR, ON_SQLITE).success().lines()).containsExactly("mug");
        assertThat(client(ONE_JAR, FEDERATED).success().lines()).containsExactly("mug", "teapot", "tray");
    }

    @Test
    void theOneJarCannotClashWithAClientsLibraries() throws IOException {
        try (ZipFile jar = new ZipFile(Built.driverJar().toFile())) {
            assertThat(jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class"))
                            .map(name -> name.replaceFirst("^(META-INF/versions/\\d+/)?([^/]+/[^/]+)/.*", "$2"))
                            .distinct())
                    .containsExactlyInAnyOrder(
                            "com/darkcollective", "org/duckdb", "org/mariadb", "org/postgresql", "org/sqlite");
        }
    }

    @Test
    void givesTheVersionOfTheBuild() {
        RelixDriver driver = new RelixDriver();
        assertThat(Built.VERSION).startsWith(driver.getMajorVersion() + "." + driver.getMinorVersion() + ".");
    }

    private static Stream<Path> jars() throws IOException {
        return Stream.concat(
                Stream.of("ast", "analysis", "optimizer", "sql", "engine", "jdbc")
                        .map(Built::jar),
                Built.libraries().stream());
    }

    private static Stream<Path> withoutDuckDb() throws IOException {
        return jars().filter(jar -> !jar.getFileName().toString().startsWith("duckdb"));
    }

    private static List<String> on(boolean asModules, Stream<Path> jars) {
        String path = jars.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        return asModules
                ? List.of("--module-path=" + path, "--class-path=" + CLIENT)
                : List.of("--class-path=" + CLIENT + File.pathSeparator + path);
    }

    private static Finished client(List<String> options, Object... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder =
                Finished.builder(JAVA, "-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED");
        builder.command().addAll(options);
        builder.command().add(SqlClient.class.getName());
        Stream.of(arguments).map(String::valueOf).forEach(builder.command()::add);
        return Finished.process(builder);
    }
}
