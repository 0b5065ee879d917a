package com.darkcollective.relix.testkit.source;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A PgBouncer on loopback, in transaction mode, whose clients all share one session of each database. */
public final class PgBouncer implements AutoCloseable {
    private static final Path PROGRAM = Path.of("/usr/sbin/pgbouncer");

    private final int serverPort;
    private final int port;
    private final Process process;

    public PgBouncer(PostgresServer server, Path folder) throws IOException {
        serverPort = server.port();
        port = PostgresServer.freePort();
        Path users = Files.writeString(folder.resolve("users"), "\"relix\" \"\"\n");
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                * = host=127.0.0.1 port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = trust
                auth_file = %s
                pool_mode = transaction
                default_pool_size = 1
                log_connections = 0
                log_disconnections = 0
                %s
                """.formatted(
                        serverPort, port, users, PostgresServer.ROOT ? "user = nobody" : ""));
        process = new ProcessBuilder(PROGRAM.toString(), settings.toString())
                .redirectErrorStream(true)
                .start();
        BufferedReader log = process.inputReader();
        StringBuilder said = new StringBuilder();
        while (said.indexOf("process up") < 0) {
            String line = log.readLine();
            if (line == null) {
                throw new IOException("PgBouncer did not start: " + said);
            }
            said.append(line).append('\n');
        }
    }

    public static boolean isInstalled() {
        return Files.isExecutable(PROGRAM);
    }

    /** A URL of the server, changed to go through this. */
    public String url(String direct) {
        return direct.replace(":" + serverPort + "/", ":" + port + "/");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
