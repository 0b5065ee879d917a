package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordTest {
    /** No argument here is one that a driver would connect to. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run --source jdbc:postgresql:db?password=hunter2 -e 1",
                "run --sorce=a=jdbc:postgresql:db?password=hunter2&user=u -e 1",
                "run --json a=jdbc:postgresql:db?PASSWORD=hunter2",
                "run --json postgresql://u:hunter2@localhost/db",
                "run --source a=postgresql://u:hunter2@localhost/db -e 1",
                "run --engine --source=a=jdbc:postgresql:db?password=hunter2",
                "run --password=hunter2 -e 1",
                "run --json --source a=jdbc:other:db;PWD=hunter2;UID=u -e SELECT*FROM(a)",
                "rules --source a=jdbc:postgresql:db?password=hunter2",
                "rum --source a=jdbc:postgresql:db?password=hunter2",
                "optimize --to a=jdbc:postgresql:db?password=hunter2"
            })
    void isNotEchoedFromAMisplacedArgument(String arguments) {
        Outcome outcome = Outcome.of(arguments.split(" ", -1));
        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.out() + outcome.err()).isNotEmpty().doesNotContain("hunter2");
    }

    @Test
    void isMaskedWhereItStandsIfItIsShort() {
        assertThat(Outcome.of("run", "db?password=e&user=u").err())
                .isEqualTo("db?password=***&user=u: error: no such file\n");
    }

    @Test
    void isNotLookedForInAQuery() {
        assertThat(Outcome.of("optimize", "-e", "SELECT password = 12345").err())
                .contains("password = 12345");
    }

    @Test
    void comesFromTheEnvironment() throws Exception {
        assertThat(passwordSent(Map.of("PGPASSWORD", "general"))).isEqualTo("general");
        assertThat(passwordSent(Map.of("PGPASSWORD", "general", "RELIX_MY_DB_PASSWORD", "particular")))
                .isEqualTo("particular");
    }

    private static String passwordSent(Map<String, String> environment) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<String> sent = CompletableFuture.supplyAsync(() -> refuseLogin(server));
            String url = "jdbc:postgresql://127.0.0.1:" + server.getLocalPort() + "/db?user=u&sslmode=disable";
            Outcome outcome =
                    Outcome.with(environment, "run", "--json", "--source", "my-db=" + url, "-e", "SELECT * FROM t");
            String password = sent.get(1, TimeUnit.MINUTES);
            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.out() + outcome.err())
                    .contains("my-db", "refused")
                    .doesNotContain(password);
            return password;
        }
    }

    /** Plays a PostgreSQL server that asks for a password, and repeats it in its refusal. */
    private static String refuseLogin(ServerSocket server) {
        try (server;
                Socket client = server.accept()) {
            DataInputStream in = new DataInputStream(client.getInputStream());
            DataOutputStream out = new DataOutputStream(client.getOutputStream());
            in.skipNBytes(in.readInt() - 4);
            out.write(new byte[] {'R', 0, 0, 0, 8, 0, 0, 0, 3});
            in.skipNBytes(1);
            String password = new String(in.readNBytes(in.readInt() - 4), StandardCharsets.UTF_8).replace("\0", "");
            byte[] error = ("SFATAL\0C28P01\0Mrefused " + password + "\0\0").getBytes(StandardCharsets.UTF_8);
            out.write('E');
            out.writeInt(error.length + 4);
            out.write(error);
            return password;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
