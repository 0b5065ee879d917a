package com.darkcollective.relix.release.layers;

import static com.darkcollective.relix.release.layers.CoreLayer.nameOf;
import static com.darkcollective.relix.release.layers.CoreLayer.packageOf;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.conditions.ArchConditions;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds relix-ast, relix-analysis and relix-optimizer to the {@link CoreLayer}s, and keeps the passes apart. */
class CoreLayersTest {
    private static final JavaClasses CORE = ArchConfiguration.withThreadLocalScope(configuration -> {
        configuration.setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .importPaths(Stream.of("relix-ast", "relix-analysis", "relix-optimizer")
                        .map(module -> Path.of(System.getProperty("relix.root"), module, "target", "classes"))
                        .toList());
    });

    /** The only uses that point upward. */
    private static final Set<String> UPWARD = Set.of(
            // A node's toString is the notation.
            "ast.AstNode -> ast.notation.Notation",
            // A row filter is bound as it is added, so that a fault in it shows at once.
            "analysis.SymbolTable -> analysis.Binder",
            "analysis.SymbolTable -> analysis.BoundPlan");

    private static final String PIPELINE = "optimizer.internal.OptimizationPipeline";

    private static final DescribedPredicate<JavaClass> PASSES = describe(
            "are passes",
            type -> type.isTopLevelClass()
                    && packageOf(type).equals("optimizer.internal")
                    && type.getMethods().stream()
                            .anyMatch(method -> method.getName().equals("apply")));

    @Test
    void everyClassIsInALayer() {
        classes()
                .should(ArchConditions.be(describe(
                        "in a layer", (JavaClass type) -> CoreLayer.of(type).isPresent())))
                .check(CORE);
    }

    @Test
    void theLayersListOnlyWhatExists() {
        List<String> names = CORE.stream()
                .flatMap(type -> Stream.of(nameOf(type), packageOf(type)))
                .toList();
        assertThat(Stream.of(CoreLayer.values()).flatMap(layer -> layer.members().stream()))
                .doesNotHaveDuplicates()
                .filteredOn(member -> !names.contains(member))
                .isEmpty();
    }

    @Test
    void aLayerUsesOnlyThoseBeneathIt() {
        assertThat(CORE.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(CoreLayersTest::leavesTheLayersBeneath)
                        .map(use -> nameOf(use.getOriginClass()) + " -> " + nameOf(use.getTargetClass()))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(UPWARD);
    }

    @Test
    void thePassesArePackagePrivate() {
        classes().that(PASSES).should().bePackagePrivate().check(CORE);
    }

    @Test
    void onlyThePipelineCallsAPass() {
        assertThat(CORE.that(PASSES))
                .isNotEmpty()
                .allSatisfy(pass -> assertThat(pass.getDirectDependenciesToSelf())
                        .map(use -> nameOf(use.getOriginClass()))
                        .filteredOn(user -> !user.equals(nameOf(pass)))
                        .as("the users of %s", pass.getSimpleName())
                        .containsOnly(PIPELINE));
    }

    /** One optimizer serves many threads, so whatever changes belongs to one optimization. */
    @Test
    void noStaticFieldCanBeAssigned() {
        fields().that().areStatic().should().beFinal().check(CORE);
    }

    private static boolean leavesTheLayersBeneath(Dependency use) {
        return use.getTargetClass().getPackageName().startsWith(CoreLayer.ROOT)
                && CoreLayer.of(use.getOriginClass())
                        .flatMap(user -> CoreLayer.of(use.getTargetClass()).filter(user::mayUse))
                        .isEmpty();
    }
}
