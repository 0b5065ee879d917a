package com.darkcollective.relix.release.artifacts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.darkcollective.relix.release.Finished;
import java.io.File;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On the module path, a program reaches the API and nothing else. */
class EncapsulationIT {
    private static final String OPTIMIZER = "com.darkcollective.relix.optimizer";
    private static final String PIPELINE = OPTIMIZER + ".internal.OptimizationPipeline";

    @TempDir
    Path folder;

    @Test
    void theApiCanBeCompiledAgainst() throws Exception {
        assertThat(compileAUseOf(OPTIMIZER + ".QueryOptimizer").success()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {PIPELINE, "com.darkcollective.relix.ast.internal.Lists"})
    void anInternalClassCannotBeCompiledAgainst(String name) throws Exception {
        Finished javac = compileAUseOf(name);
        assertThat(javac.status()).isNotZero();
        assertThat(javac.output()).contains("compiler.err.package.not.visible", "not.def.access.not.exported");
    }

    @Test
    void anInternalClassCannotBeOpenedByReflection() throws ClassNotFoundException {
        Class<?> pipeline = core().findLoader(OPTIMIZER).loadClass(PIPELINE);
        assertThat(Modifier.isPublic(pipeline.getModifiers())).isTrue();
        assertThat(pipeline.getDeclaredConstructors()).isNotEmpty();
        for (Constructor<?> constructor : pipeline.getDeclaredConstructors()) {
            assertThatExceptionOfType(InaccessibleObjectException.class)
                    .isThrownBy(() -> constructor.setAccessible(true));
        }
    }

    @Test
    void noPackageOfTheCoreIsOpenAndNoInternalOneIsExported() {
        assertThat(core().modules())
                .hasSameSizeAs(Built.CORE)
                .allSatisfy(module -> assertThat(module.getPackages())
                        .noneMatch(module::isOpen)
                        .noneMatch(name -> name.contains(".internal") && module.isExported(name)));
    }

    private Finished compileAUseOf(String name) throws IOException, URISyntaxException {
        Path module =
                Files.writeString(folder.resolve("module-info.java"), "module user { requires " + OPTIMIZER + "; }");
        Path use = Files.writeString(folder.resolve("Use.java"), "package user; class Use { " + name + " field; }");
        Path annotations = Path.of(NullMarked.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String modulePath = Stream.concat(Built.coreJars().stream(), Stream.of(annotations))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        return Finished.tool(
                "javac",
                "-XDrawDiagnostics",
                "-proc:none",
                "--class-path=" + folder,
                "-p",
                modulePath,
                "-d",
                folder.resolve("classes"),
                module,
                use);
    }

    /** The core jars as modules, apart from their copies on the class path of this test. */
    private static ModuleLayer core() {
        ModuleFinder jars = ModuleFinder.of(Built.coreJars().toArray(Path[]::new));
        Configuration resolved = ModuleLayer.boot().configuration().resolve(jars, ModuleFinder.of(), Set.of(OPTIMIZER));
        return ModuleLayer.boot().defineModulesWithOneLoader(resolved, ClassLoader.getPlatformClassLoader());
    }
}
