package com.darkcollective.relix.release.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A published library, as its compiled module descriptor presents it. */
public record Published(String artifact) {
    static final Path ROOT = Path.of(System.getProperty("relix.root"));

    public static List<Published> libraries() {
        return List.of(
                        "relix-ast",
                        "relix-analysis",
                        "relix-optimizer",
                        "relix-sql",
                        "relix-engine",
                        "relix-jdbc",
                        "relix-connector-test")
                .stream()
                .map(Published::new)
                .toList();
    }

    ModuleDescriptor descriptor() {
        return module().descriptor();
    }

    /** The packages that are exported to everyone. */
    public Set<String> packages() {
        return descriptor().exports().stream()
                .filter(exports -> !exports.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .collect(Collectors.toSet());
    }

    List<Class<?>> types() {
        Set<String> packages = packages();
        try (ModuleReader reader = module().open()) {
            return reader.list()
                    .filter(file -> file.endsWith(".class") && !file.endsWith("-info.class"))
                    .map(file -> file.replaceFirst("\\.class$", "").replace('/', '.'))
                    .filter(name -> packages.contains(name.substring(0, name.lastIndexOf('.'))))
                    .<Class<?>>map(Published::load)
                    .filter(Published::isVisible)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path sourceFolder(String packageName) {
        return ROOT.resolve(artifact).resolve("src/main/java").resolve(packageName.replace('.', '/'));
    }

    private ModuleReference module() {
        return ModuleFinder.of(ROOT.resolve(artifact).resolve("target/classes"))
                .findAll()
                .iterator()
                .next();
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Published.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static boolean isVisible(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
    }

    @Override
    public String toString() {
        return artifact;
    }
}
