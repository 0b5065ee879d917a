package com.darkcollective.relix.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocumentationTest {
    /** The end of a Javadoc comment, and the annotations between it and what it describes. */
    private static final String JAVADOC = "\\*/\\s*(@\\w+(\\(.*\\))?\\s+)*";

    @ParameterizedTest
    @MethodSource("com.darkcollective.relix.release.api.Published#libraries")
    void everyExportedTypeHasJavadoc(Published library) {
        assertThat(library.types()).isNotEmpty().allSatisfy(type -> {
            Path source = library.sourceFolder(type.getPackageName())
                    .resolve(type.getNestHost().getSimpleName() + ".java");
            Pattern documented =
                    Pattern.compile(JAVADOC + "[a-z -]*(class|interface|enum|record) " + type.getSimpleName() + "\\b");
            assertThat(documented.matcher(Files.readString(source)).find())
                    .as("%s has Javadoc", type)
                    .isTrue();
        });
    }

    @ParameterizedTest
    @MethodSource("com.darkcollective.relix.release.api.Published#libraries")
    void everyPackageSaysItsPurposeAndIsNullMarked(Published library) throws IOException {
        for (String name : library.descriptor().packages()) {
            assertThat(Files.readString(library.sourceFolder(name).resolve("package-info.java")))
                    .as(name)
                    .containsPattern(JAVADOC + "package ")
                    .contains("@NullMarked");
        }
    }
}
