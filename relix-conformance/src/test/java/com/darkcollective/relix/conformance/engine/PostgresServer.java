package com.darkcollective.relix.conformance.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A PostgreSQL of the tests' own, in a temporary folder and on loopback. It stops when the JVM does. */
public final class PostgresServer {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private PostgresServer() {}

    /** Starts a server, and gives its JDBC URL. */
    static String start() {
        try {
            Path folder = Files.createTempDirectory("relix-postgres");
            if (ROOT) {
                Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
            }
            String data = folder.resolve("data").toString();
            int port = freePort();
            // An ICU locale sorts 'a' before 'B', as most databases do and code points do not.
            run(
                    folder,
                    "initdb",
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
            run(
                    folder,
                    "pg_ctl",
                    "-D",
                    data,
                    "-l",
                    folder.resolve("log").toString(),
                    "-w",
                    "-o",
                    "-h 127.0.0.1 -p " + port + " -k " + folder + " -F",
                    "start");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(folder, data)));
            return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=relix";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static void stop(Path folder, String data) {
        try {
            run(folder, "pg_ctl", "-D", data, "-m", "immediate", "-w", "stop");
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
