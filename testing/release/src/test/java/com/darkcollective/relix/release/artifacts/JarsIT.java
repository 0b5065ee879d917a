package com.darkcollective.relix.release.artifacts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The jars and POMs that {@code mvn install} publishes. */
class JarsIT {
    private static final Pattern ARTIFACT = Pattern.compile("<artifactId>([^<]+)");

    @Test
    void theCoreIsUnderOneAndAHalfMegabytes() throws IOException {
        long bytes = 0;
        for (Path jar : Built.coreJars()) {
            bytes += Files.size(jar);
        }
        assertThat(bytes).isLessThan(1_500_000);
    }

    @ParameterizedTest
    @FieldSource("com.darkcollective.relix.release.artifacts.Built#PUBLISHED")
    void aPomHasNothingOfTheBuild(String module) throws IOException {
        assertThat(pom(module))
                .contains("<name>relix-" + module + "<", "<description>")
                .doesNotContain("<parent>", "<build>", "<profiles>", "<properties>", "<scope>test<", "${");
        assertThat(artifactsIn(module))
                .filteredOn(artifact -> artifact.startsWith("relix"))
                .map(artifact -> artifact.replace("relix-", ""))
                .isSubsetOf(Built.PUBLISHED);
    }

    @ParameterizedTest
    @FieldSource("com.darkcollective.relix.release.artifacts.Built#CORE")
    void theCoreBringsOnlyTheNullnessAnnotations(String module) throws IOException {
        assertThat(artifactsIn(module)).isSubsetOf("relix-ast", "relix-analysis", "relix-optimizer", "jspecify");
    }

    private static List<String> artifactsIn(String module) throws IOException {
        return ARTIFACT.matcher(pom(module))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static String pom(String module) throws IOException {
        return Files.readString(Built.target(module).resolve("published-pom.xml"));
    }
}
