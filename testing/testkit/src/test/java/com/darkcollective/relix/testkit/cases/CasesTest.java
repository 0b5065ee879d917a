package com.darkcollective.relix.testkit.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CasesTest {
    static Stream<CaseFile> withRows() {
        return Cases.algebra().stream().filter(file -> file.rows().isPresent());
    }

    @ParameterizedTest
    @MethodSource("withRows")
    void theReferenceEvaluatorReturnsTheRowsOfTheCase(CaseFile file) {
        Script script = Notation.parse(file.source());
        file.checkRows(ReferenceEvaluator.over(SymbolTable.of(script))
                .evaluate(script.queries().get(0))
                .rows());
    }

    @Test
    void readsEveryCommentLine() {
        CaseFile file = new CaseFile("c", """
                -- Why it is so.
                -- fires: SEL-001  SEL-005
                -- fires: EQ-001
                -- never: JOIN-004
                -- filtered: A B
                -- unfiltered: C
                -- has: δ
                -- lacks: ⟕ ×
                query R;
                -- rows in order:
                -- 2|NULL
                -- 1.5|a b
                """.replace("\n", "\r\n"));
        assertThat(file.fires()).containsExactly("SEL-001", "SEL-005", "EQ-001");
        assertThat(file.never()).containsExactly("JOIN-004");
        assertThat(file.filtered()).containsExactly("A", "B");
        assertThat(file.unfiltered()).containsExactly("C");
        assertThat(file.has()).containsExactly("δ");
        assertThat(file.lacks()).containsExactly("⟕", "×");
        List<Object> first = Arrays.asList(new BigDecimal("2.00"), null);
        List<Object> second = List.of(1.5, "a b");
        file.checkRows(List.of(first, second));
        assertThatThrownBy(() -> file.checkRows(List.of(second, first))).hasMessageContaining("c should return");
    }

    @Test
    void noRowsIsNotTheSameAsNoAnswer() {
        assertThat(new CaseFile("c", "query R;").rows()).isEmpty();
        assertThatThrownBy(() -> new CaseFile("c", "query R;\n-- rows:\n").checkRows(List.of(List.of(1L))))
                .hasMessage("c should return [] but returns [1]");
    }

    @Test
    void readsFromAJar(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("some cases.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("packed/"));
            out.putNextEntry(new JarEntry("packed/one.relix"));
            out.write("query { δ (R) };".getBytes(StandardCharsets.UTF_8));
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            assertThat(Cases.in("packed", loader)).containsExactly(new CaseFile("one.relix", "query { δ (R) };"));
        }
    }
}
