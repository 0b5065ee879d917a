package com.darkcollective.relix.release.artifacts;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.release.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The command as it is installed: unpacked under a name with spaces, and run from elsewhere through links. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
    private static final String FOLDER = "relix-" + Built.VERSION;

    @TempDir
    static Path machine;

    private static Path unpacked;
    private static Path examples;
    private static Path link;

    @TempDir
    Path home;

    @BeforeAll
    static void install() throws Exception {
        unpacked = Files.createDirectory(machine.resolve("my tools"));
        Finished.process("tar", "-xzf", Built.archive("tar.gz"), "-C", unpacked).success();
        examples = unpacked.resolve(FOLDER).resolve("docs/examples");
        Path relative = Files.createSymbolicLink(machine.resolve("a link"), Path.of("my tools", FOLDER, "bin/relix"));
        link = Files.createSymbolicLink(
                Files.createDirectory(machine.resolve("bin")).resolve("relix"), relative);
    }

    /** Checked last, this also shows that no run wrote to the installation. */
    @AfterAll
    static void holdsWhatTheZipHolds() throws IOException {
        try (ZipFile zip = new ZipFile(Built.archive("zip").toFile())) {
            assertThat(checksums(unpacked))
                    .isEqualTo(zip.stream()
                            .filter(entry -> !entry.isDirectory())
                            .collect(Collectors.toMap(ZipEntry::getName, ZipEntry::getCrc)));
        }
    }

    @Test
    void holdsOneFolderWithTheLaunchersAndTheCompletion() {
        assertThat(unpacked.toFile().list()).containsExactly(FOLDER);
        Path root = unpacked.resolve(FOLDER);
        assertThat(root.resolve("bin/relix")).isExecutable();
        assertThat(root.resolve("bin/relix.cmd")).content().startsWith("@echo off\r\n");
        assertThat(root.resolve("completion/relix.bash")).isNotEmptyFile();
    }

    @Test
    void givesItsVersion() throws Exception {
        assertThat(relix(Map.of(), "--version").success()).isEqualTo("relix " + Built.VERSION + "\n");
    }

    @Test
    void optimizesTheExamples() throws Exception {
        Files.copy(examples.resolve("orders.relix"), home.resolve("my orders.relix"));
        Finished optimize = relix(
                Map.of("LC_ALL", "C"),
                "optimize",
                "my orders.relix",
                examples.resolve("loans.sql"),
                examples.resolve("not-in.sql"));
        assertThat(optimize.success())
                .startsWith("-- my orders.relix\n")
                .contains("σ Orders.customer = 1 ∧ Orders.amount > 100", "σ l.branch_id = 7", "▷ o.customer = c.id")
                .doesNotContain("\u001B");
    }

    @Test
    void runsTheExamples() throws Exception {
        Finished run = relix(
                Map.of(),
                "run",
                "--format=csv",
                "--source=returns=" + examples.resolve("returns.csv"),
                "--source=shop=" + examples.resolve("shop.sqlite"),
                examples.resolve("orders.relix"),
                examples.resolve("refunds.sql"));
        assertThat(run.success().lines())
                .contains("ada,desk,250", "ada,chair,120.50")
                .containsSequence("item,broken,cents", "mug,1,3280", "teapot,1,624", "tray,2,5136");
    }

    @Test
    void passesOnTheExitStatus() throws Exception {
        assertThat(relix(Map.of(), "--no-such-option").status()).isEqualTo(2);
    }

    @Test
    void saysThatJavaIsMissing() throws Exception {
        Finished run = relix(Map.of("JAVA_HOME", home.toString()), "--version");
        assertThat(run.status()).isOne();
        assertThat(run.output()).startsWith("relix: cannot find " + home.resolve("bin/java"));
    }

    @Test
    void doesWithoutACacheThatCannotBeWritten() throws Exception {
        Path notAFolder = Files.createFile(home.resolve("file"));
        assertThat(relix(Map.of("RELIX_CACHE", notAFolder.toString()), "--version")
                        .success())
                .isEqualTo("relix " + Built.VERSION + "\n");
    }

    /** This copy has no space in its path, since Java 17 would then archive only the JDK's own classes. */
    @Test
    void startsFromAClassDataArchiveInTheUsersCache(@TempDir Path plain) throws Exception {
        Finished.process("cp", "-R", unpacked.resolve(FOLDER), plain).success();
        ProcessBuilder builder = launcher(plain.resolve(FOLDER).resolve("bin/relix"), "--version");
        builder.environment().put("JAVA_OPTS", "-Xlog:class+load");

        assertThat(Finished.process(builder).success().lines())
                .filteredOn(line -> line.contains(".cli.Main source:"))
                .singleElement()
                .asString()
                .endsWith("shared objects file");
        assertThat(home.resolve(".cache/relix")).isDirectoryRecursivelyContaining("glob:**.jsa");
    }

    /** Runs without a cache unless the environment names one, since filling it takes seconds. */
    private Finished relix(Map<String, String> environment, Object... arguments)
            throws IOException, InterruptedException {
        ProcessBuilder builder = launcher(link, arguments);
        builder.environment().put("RELIX_CACHE", "");
        builder.environment().putAll(environment);
        return Finished.process(builder);
    }

    private ProcessBuilder launcher(Path script, Object... arguments) {
        ProcessBuilder builder = Finished.builder(
                Stream.concat(Stream.of(script), Stream.of(arguments)).toArray());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeAll(List.of("RELIX_CACHE", "XDG_CACHE_HOME", "JAVA_OPTS"));
        environment.put("HOME", home.toString());
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        return builder.directory(home.toFile());
    }

    private static Map<String, Long> checksums(Path folder) throws IOException {
        Map<String, Long> checksums = new HashMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                CRC32 checksum = new CRC32();
                checksum.update(Files.readAllBytes(file));
                checksums.put(folder.relativize(file).toString(), checksum.getValue());
            }
        }
        return checksums;
    }
}
