package com.darkcollective.relix.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Shows that the listing tells a break from growth. */
class SignaturesTest {
    private record Change(boolean breaks, String before, String after) {}

    private static final List<Change> CHANGES = List.of(
            breaking("class T { public void f() {} }", "class T { void f() {} }"),
            breaking("class T { public void f(int x) {} }", "class T { public void f(long x) {} }"),
            breaking("class T { public List<Long> f; }", "class T { public List<String> f; }"),
            breaking("class T { public int f; }", "class T { public final int f = 1; }"),
            breaking("class T { public void f() {} }", "class T { public static void f() {} }"),
            breaking("class T { public void f() {} }", "class T { public final void f() {} }"),
            breaking("class T { public void f() {} }", "class T { public void f() throws Exception {} }"),
            breaking("class T { public void f(int... x) {} }", "class T { public void f(int[] x) {} }"),
            breaking("class T { protected void f() {} }", "class T {}"),
            breaking("class T {}", "final class T {}"),
            breaking("class T {}", "abstract class T {}"),
            breaking("class T implements Cloneable {}", "class T {}"),
            breaking("interface T { String f(); }", "interface T { @Nullable String f(); }"),
            breaking("interface T { void f(); }", "interface T { void f(); void g(); }"),
            breaking("interface T { default void f() {} }", "interface T { void f(); }"),
            breaking("interface T {}", "interface T extends Runnable {}"),
            breaking("class T { public boolean equals(Object o) { return true; } }", "class T {}"),
            breaking("enum T { A, B }", "enum T { A }"),
            breaking("record T(int a) {}", "record T(int a, int b) { public T(int a) { this(a, 0); } }"),
            growth("class T {}", "class T implements Cloneable { public void f() {} }"),
            growth("final class T { protected void f() {} }", "final class T {}"),
            growth("interface T { void f(); }", "interface T { void f(); default void g() {} }"),
            growth("enum T { A }", "enum T { A, B }"),
            growth(
                    "class T { public void f() {} }",
                    "class S { public void f() {} } public static class T extends S {}"));

    private static Change breaking(String before, String after) {
        return new Change(true, before, after);
    }

    private static Change growth(String before, String after) {
        return new Change(false, before, after);
    }

    @TestFactory
    Stream<DynamicTest> onlyABreakTakesAFactAway(@TempDir Path folder) throws Exception {
        List<Listing> before = new ArrayList<>();
        List<Listing> after = new ArrayList<>();
        for (Class<?> type : compile(
                folder.resolve("before"), CHANGES.stream().map(Change::before).toList())) {
            before.add(Listing.parse(
                    Signatures.declaredBy(List.of(type)).toString().lines().toList()));
        }
        for (Class<?> type : compile(
                folder.resolve("after"), CHANGES.stream().map(Change::after).toList())) {
            after.add(Signatures.offeredBy(List.of(type)));
        }
        return IntStream.range(0, CHANGES.size())
                .mapToObj(i -> DynamicTest.dynamicTest(
                        CHANGES.get(i).toString(),
                        () -> assertThat(!before.get(i).notIn(after.get(i)).isEmpty())
                                .as(CHANGES.get(i).toString())
                                .isEqualTo(CHANGES.get(i).breaks())));
    }

    private static List<Class<?>> compile(Path folder, List<String> types) throws IOException, ClassNotFoundException {
        StringBuilder source = new StringBuilder("import java.util.*; import org.jspecify.annotations.*;\n");
        for (int i = 0; i < types.size(); i++) {
            source.append("class C%d { public static %s }%n".formatted(i, types.get(i)));
        }
        Path file = Files.writeString(Files.createDirectory(folder).resolve("Types.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()))
                .isZero();
        URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        List<Class<?>> compiled = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            compiled.add(loader.loadClass("C" + i + "$T"));
        }
        return compiled;
    }
}
