package com.darkcollective.relix.release.layers;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The layering of a module that exports its root package alone. The root's classes may use any package. The packages
 * may use, of the root, only its <em>terms</em>: the options and exceptions, which use nothing in their turn.
 */
final class ModuleLayers {
    private final String root;
    private final JavaClasses module;
    private final DescribedPredicate<JavaClass> terms;
    private final DescribedPredicate<JavaClass> outside;

    ModuleLayers(String name, Class<?>... terms) {
        this.root = "com.darkcollective.relix." + name;
        this.terms = belongToAnyOf(terms).onResultOf(JavaClass::getBaseComponentType);
        this.outside = DescribedPredicate.not(resideInAPackage(root + ".."));
        this.module = ArchConfiguration.withThreadLocalScope(configuration -> {
            configuration.setResolveMissingDependenciesFromClassPath(false);
            return new ClassFileImporter()
                    .importPath(Path.of(System.getProperty("relix.root"), "relix-" + name, "target", "classes"));
        });
    }

    /** Each line names a package, and then all those that it may use. Every package must have its line. */
    void checkUses(String table) {
        List<String> listed = new ArrayList<>(List.of(root));
        for (String line : table.lines().toList()) {
            List<String> packages = Stream.of(line.split(" +", -1))
                    .map(name -> root + "." + name)
                    .toList();
            listed.add(packages.get(0));
            DescribedPredicate<JavaClass> allowed =
                    outside.or(terms).or(resideInAnyPackage(packages.toArray(String[]::new)));
            classes()
                    .that()
                    .resideInAPackage(packages.get(0))
                    .should()
                    .onlyDependOnClassesThat(allowed)
                    .check(module);
        }
        classes().should().resideInAnyPackage(listed.toArray(String[]::new)).check(module);
    }

    void checkNoCycles() {
        slices().matching(root + ".(**)").should().beFreeOfCycles().check(module);
        classes()
                .that(terms)
                .should()
                .onlyDependOnClassesThat(outside.or(terms))
                .check(module);
    }
}
