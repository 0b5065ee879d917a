package com.darkcollective.relix.testkit.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB, each in a temporary folder and on loopback. One starts when it is first used, and stops with the JVM. */
public enum MySqlServer {
    /** Debian has no MySQL, so its programs are in the folder that RELIX_MYSQL names. */
    MYSQL(
            Path.of(System.getenv().getOrDefault("RELIX_MYSQL", "/usr/local/mysql/bin"), "mysqld"),
            "MySQL is not installed: set RELIX_MYSQL to the folder that holds mysqld") {
        @Override
        List<String> initialization(Path folder) {
            return command(program.toString(), folder, "--initialize-insecure", "--innodb-redo-log-capacity=8M");
        }

        @Override
        List<String> ownOptions() {
            return List.of("--mysqlx=OFF", "--skip-log-bin", "--performance-schema=OFF");
        }
    },
    MARIADB(Path.of("/usr/sbin/mariadbd"), "MariaDB is not installed: there is no /usr/sbin/mariadbd") {
        @Override
        List<String> initialization(Path folder) {
            return command("mariadb-install-db", folder, "--auth-root-authentication-method=normal", "--skip-test-db");
        }

        @Override
        List<String> ownOptions() {
            return List.of("--character-set-server=utf8mb4");
        }
    };

    private static final Duration TIME_TO_START = Duration.ofMinutes(2);

    final Path program;
    private final String absence;

    @SuppressWarnings("ImmutableEnumChecker")
    private @Nullable Integer port;

    MySqlServer(Path program, String absence) {
        this.program = program;
        this.absence = absence;
    }

    abstract List<String> initialization(Path folder);

    abstract List<String> ownOptions();

    public boolean isInstalled() {
        return Files.isExecutable(program);
    }

    /** Why a test is skipped, if it is not installed. */
    public String absence() {
        return absence;
    }

    /** The JDBC URL of a database, for the administrator, who has no password. */
    public String url(String database) {
        return "jdbc:mariadb://127.0.0.1:" + port() + "/" + database
                + "?user=root&sslMode=disable&allowPublicKeyRetrieval=true";
    }

    /** Makes an empty database, and gives its JDBC URL. Its collation is the server's own, in which 'a' is 'A'. */
    public String newDatabase() {
        String name = "db" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(url(""));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
            return url(name);
        } catch (SQLException e) {
            throw new IllegalStateException("cannot create a database", e);
        }
    }

    public synchronized int port() {
        if (port == null) {
            try {
                port = launch();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException(e);
            }
        }
        return port;
    }

    private int launch() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("relix-mysql");
        Path log = folder.resolve("log");
        if (start(initialization(folder), log).waitFor() != 0) {
            String output = Files.readString(log);
            Folders.delete(folder);
            throw new IOException(this + " could not be set up: " + output);
        }
        int free = PostgresServer.freePort();
        Path socket = folder.resolve("socket");
        List<String> command = command(
                program.toString(),
                folder,
                "--bind-address=127.0.0.1",
                "--port=" + free,
                "--socket=" + socket,
                "--pid-file=" + folder.resolve("pid"),
                "--tmpdir=" + folder,
                "--innodb-file-per-table=OFF");
        command.addAll(ownOptions());
        Process server = start(command, log);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.destroyForcibly().onExit().join();
            Folders.delete(folder);
        }));
        // It listens on its port before it makes its socket, and a client that comes early waits to be greeted.
        Instant deadline = Instant.now().plus(TIME_TO_START);
        while (!Files.exists(socket)) {
            if (server.waitFor(50, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
                throw new IOException(this + " did not start: " + Files.readString(log));
            }
        }
        return free;
    }

    /** Nothing here has to survive a crash. */
    static List<String> command(String program, Path folder, String... options) {
        List<String> command = new ArrayList<>(List.of(
                program,
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + folder.resolve("data"),
                "--innodb-flush-log-at-trx-commit=0",
                "--innodb-flush-method=nosync",
                "--innodb-doublewrite=OFF"));
        command.addAll(List.of(options));
        return command;
    }

    private static Process start(List<String> command, Path log) throws IOException {
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }
}
