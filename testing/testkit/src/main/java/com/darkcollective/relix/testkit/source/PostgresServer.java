package com.darkcollective.relix.testkit.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A PostgreSQL of the caller's own, in a temporary folder and on loopback. It stops when it is closed, or the JVM ends. */
public final class PostgresServer implements AutoCloseable {
    static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    /** The owner needs no password, and any other role does. */
    private static final String ACCESS = """
            host all relix 127.0.0.1/32 trust
            host all all 127.0.0.1/32 scram-sha-256
            """;

    private final Path programs;
    private final Path folder;
    private final String data;
    private final int port;

    private PostgresServer(Path programs, Path folder, int port) {
        this.programs = programs;
        this.folder = folder;
        this.data = folder.resolve("data").toString();
        this.port = port;
    }

    public static boolean isInstalled() {
        try {
            run(Path.of(System.getProperty("java.io.tmpdir")), "initdb", "--version");
            return true;
        } catch (IOException missing) {
            return false;
        }
    }

    public static PostgresServer start() {
        return start(Path.of(""));
    }

    /** The release whose programs are in this folder. */
    public static PostgresServer start(Path programs) {
        try {
            PostgresServer server = new PostgresServer(programs, newFolder(), freePort());
            server.launch();
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A temporary folder in which {@link #run} can write. */
    private static Path newFolder() throws IOException {
        Path folder = Files.createTempDirectory("relix-postgres");
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        return folder;
    }

    private String program(String name) {
        return programs.resolve(name).toString();
    }

    int port() {
        return port;
    }

    private void launch() throws IOException {
        // An ICU locale sorts 'a' before 'B', as most databases do and code points do not.
        run(
                folder,
                program("initdb"),
                "-D",
                data,
                "-U",
                "relix",
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--locale=C.UTF-8",
                "--locale-provider=icu",
                "--icu-locale=en-US",
                "--no-sync");
        Files.writeString(Path.of(data, "pg_hba.conf"), ACCESS);
        String options = "-h 127.0.0.1 -p " + port + " -k " + folder + " -F -c jit=off";
        run(
                folder,
                program("pg_ctl"),
                "-D",
                data,
                "-l",
                folder.resolve("log").toString(),
                "-w",
                "-o",
                options,
                "start");
    }

    /** Ends every session, and comes up again on the same port. */
    public synchronized void restart() throws IOException {
        run(
                folder,
                program("pg_ctl"),
                "-D",
                data,
                "-l",
                folder.resolve("log").toString(),
                "-m",
                "fast",
                "-w",
                "restart");
    }

    /** The JDBC URL of the first database, for its owner. */
    public String url() {
        return url("postgres");
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=relix";
    }

    /** Makes an empty database, and gives its JDBC URL. */
    public String newDatabase() {
        return newDatabase("");
    }

    /** The same, but it orders text by code point. */
    public String newCodePointDatabase() {
        return newDatabase(" TEMPLATE template0 LOCALE_PROVIDER libc");
    }

    private String newDatabase(String options) {
        String name = "db" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name + options);
            return url(name);
        } catch (SQLException e) {
            throw new IllegalStateException("cannot create a database", e);
        }
    }

    /** Runs one of PostgreSQL's programs, and gives its output. They refuse to run as root. */
    public static String run(Path folder, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.add(find(program));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed: " + output);
        }
        return output;
    }

    /** Debian keeps the server's programs off the PATH. */
    private static String find(String program) throws IOException {
        Path debian = Path.of("/usr/lib/postgresql");
        if (!Files.isDirectory(debian)) {
            return program;
        }
        try (Stream<Path> versions = Files.list(debian)) {
            return versions.map(version -> version.resolve("bin").resolve(program))
                    .filter(Files::exists)
                    .max(Comparator.naturalOrder())
                    .map(Path::toString)
                    .orElse(program);
        }
    }

    /** Below the ports that clients are given, since one that polls such a port can connect to itself. */
    static int freePort() throws IOException {
        for (int tries = 1; ; tries++) {
            int port = ThreadLocalRandom.current().nextInt(10_000, 32_768);
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException taken) {
                if (tries == 100) {
                    throw taken;
                }
            }
        }
    }

    /** Stops at once, as a crash would, and removes the data. */
    @Override
    public synchronized void close() {
        if (!Files.exists(folder)) {
            return;
        }
        try {
            run(folder, program("pg_ctl"), "-D", data, "-m", "immediate", "-w", "stop");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Folders.delete(folder);
    }
}
