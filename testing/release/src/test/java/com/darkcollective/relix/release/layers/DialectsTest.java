package com.darkcollective.relix.release.layers;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.release.Finished;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.dialect.SqliteProfile;
import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing outside a profile asks which dialect it is, and a profile can live outside the module. */
class DialectsTest {
    private static final Path ROOT = Path.of(System.getProperty("relix.root"));

    /** A class that serves one engine is named after it. */
    private static final Pattern OF_ONE_ENGINE =
            Pattern.compile("com\\.darkcollective\\..*\\.(dialect|jdbc)\\.(PostgreSql|DuckDb|Sqlite|Spark|MySql).*");

    /** The classes that list the dialects, or choose one for a job of their own. */
    private static final Set<String> CHOOSERS = Set.of(
            "SqlDialect",
            "InputDialect",
            "BuiltInProfile",
            "CheckedProfile",
            "Vendors",
            "Language",
            "OptimizeCommand$Format",
            "LocalSql");

    private static final ArchRule NO_ONE_ASKS = noClasses()
            .that(DescribedPredicate.<JavaClass>describe("serve any dialect", type -> !servesOneOrChooses(type)))
            .should()
            .accessTargetWhere(
                    DescribedPredicate.<JavaAccess<?>>describe("it tells a dialect", DialectsTest::tellsADialect));

    private static boolean servesOneOrChooses(JavaClass type) {
        String name = type.getName().substring(type.getPackageName().length() + 1);
        return OF_ONE_ENGINE.matcher(type.getName()).matches() || CHOOSERS.contains(name.replaceFirst("\\$\\d+$", ""));
    }

    private static boolean tellsADialect(JavaAccess<?> access) {
        JavaClass owner = access.getTargetOwner();
        String member = access.getName();
        return switch (owner.getSimpleName()) {
            case "SqlDialect", "InputDialect" -> member.matches("[A-Z_]+|ordinal");
            case "Language" -> member.matches("DUCKDB|ordinal");
            default ->
                OF_ONE_ENGINE.matcher(owner.getName()).matches()
                        && owner.getSimpleName().endsWith("Profile");
        };
    }

    @Test
    void nothingAsksWhichDialectItIs() {
        JavaClasses product = ArchConfiguration.withThreadLocalScope(configuration -> {
            configuration.setResolveMissingDependenciesFromClassPath(false);
            return new ClassFileImporter().importPaths(classes("sql"), classes("engine"), classes("cli"));
        });
        NO_ONE_ASKS.check(product);
        assertThat(product.stream()
                        .filter(type -> !servesOneOrChooses(type))
                        .flatMap(type -> type.getInstanceofChecks().stream())
                        .filter(check -> OF_ONE_ENGINE
                                .matcher(check.getRawType().getName())
                                .matches()))
                .isEmpty();
    }

    static final class Compares {
        boolean asks(SqlDialect dialect) {
            return dialect == SqlDialect.DUCKDB;
        }
    }

    static final class Switches {
        int asks(InputDialect dialect) {
            return switch (dialect) {
                case POSTGRESQL -> 1;
                case DUCKDB -> 2;
            };
        }
    }

    static final class ComparesProfiles {
        boolean asks(DialectProfile profile) {
            return profile.equals(SqliteProfile.PROFILE);
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Compares.class, Switches.class, ComparesProfiles.class})
    void aClassThatAsksIsFound(Class<?> asking) {
        assertThat(NO_ONE_ASKS
                        .evaluate(new ClassFileImporter().importClasses(asking))
                        .hasViolation())
                .isTrue();
    }

    /** Nor can the question be put by name, such as {@code name().equals("DuckDB")}. */
    @Test
    void nothingComparesTheNameOfADialect() throws IOException {
        Pattern byName = Pattern.compile(
                "(?i)(equals\\w*\\(|startsWith\\(|contains\\(|case )\"(postgresql|duckdb|sqlite|spark|mysql)\"|\"(postgresql|duckdb|sqlite|spark|mysql)\"\\.equals");
        assertThat("name.equals(\"DuckDB\")").containsPattern(byName);
        for (String module : List.of("sql", "engine", "cli")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve("relix-" + module + "/src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    assertThat(byName.matcher(Files.readString(file)).find())
                            .as("%s compares a name", file)
                            .isFalse();
                }
            }
        }
    }

    @Test
    void aProfileIsOneClassInAModuleOfItsOwn(@TempDir Path folder) throws Exception {
        String own = "com.darkcollective.relix.conformance.dialect";
        Path module = Files.writeString(
                folder.resolve("module-info.java"),
                "module user { requires com.darkcollective.relix.sql; provides %s with %s.StandardSql; }"
                        .formatted(DialectProfile.class.getName(), own));
        Path annotations = Path.of(NullMarked.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String modulePath = Stream.of(classes("ast"), classes("analysis"), classes("sql"), annotations)
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        Path profile = ROOT.resolve("testing/conformance/src/test/java/" + own.replace('.', '/') + "/StandardSql.java");

        assertThat(Finished.tool(
                                "javac",
                                "-proc:none",
                                "--class-path=" + folder,
                                "-p",
                                modulePath,
                                "-d",
                                folder.resolve("classes"),
                                module,
                                profile)
                        .success())
                .isEmpty();
    }

    private static Path classes(String module) {
        return ROOT.resolve("relix-" + module + "/target/classes");
    }
}
