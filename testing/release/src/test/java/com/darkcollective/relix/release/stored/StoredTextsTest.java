package com.darkcollective.relix.release.stored;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.StatisticsFile;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What was stored with a release keeps its meaning. Each folder has a script, its plans as printed, and their answers. */
class StoredTextsTest {
    private static final String NATIVE = "native.relix";

    static List<Path> releases() throws IOException {
        try (Stream<Path> folders =
                Files.list(Path.of(System.getProperty("relix.root"), "testing", "release", "stored"))) {
            return folders.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void aScriptAndItsPrintedPlansGiveTheirAnswers(Path release) throws IOException {
        Script script = read(release, "script.relix");
        ReferenceEvaluator evaluator =
                ReferenceEvaluator.over(SymbolTable.of(script)).withParameters(List.of(3));
        List<String> answers = Files.readAllLines(release.resolve("answers.txt"));

        for (Script stored : List.of(script, read(release, "printed.relix"))) {
            assertThat(stored.queries())
                    .map(query -> describe(evaluator.evaluate(query)))
                    .isEqualTo(answers);
        }
    }

    /** Only PostgreSQL can run these, so they must print as they were stored, and be written for it. */
    @Test
    void nativePlansPrintAsTheyWereStored() throws IOException {
        for (Path release : withNativePlans()) {
            Script script = read(release, NATIVE);
            List<RelNode> plans = script.queries().stream()
                    .map(query -> Binder.bind(query, SymbolTable.of(script)).plan())
                    .toList();
            assertThat(Files.readAllLines(release.resolve(NATIVE)))
                    .containsSequence(plans.stream()
                            .map(plan -> "query { " + plan + " };")
                            .toList());
            assertThat(plans)
                    .allSatisfy(plan -> assertThat(Sql.writer(SqlDialect.POSTGRESQL)
                                    .write(plan)
                                    .text())
                            .contains("docs"));
        }
    }

    @Test
    void storedStatisticsKeepTheirMeaning() throws IOException {
        Statistics stored = StatisticsFile.read(releases().get(1).resolve("statistics.json"));
        SymbolTable symbols =
                Sql.reader(InputDialect.POSTGRESQL).readSchema("""
                CREATE TABLE title (kind_id int, price numeric(9, 2), name text, seen boolean, day date, at timestamptz);
                CREATE TABLE old.title (id int)""").withStatistics(stored);
        TableStatistics title = ((Table) symbols.find(RelationName.of("title"))).statistics();

        assertThat(stored.tables()).containsKey(RelationName.of("a.b"));
        assertThat(((Table) symbols.find(RelationName.of("old", "title")))
                        .statistics()
                        .rows())
                .hasValue(3);
        assertThat(title.rows()).hasValue(2_528_312);
        assertThat(title.columns().values())
                .map(column -> Arrays.asList(
                        column.nulls().orElse(-1), column.distinct().orElse(-1), column.histogram(), column.common()))
                .containsExactly(
                        List.of(0.0, 7L, List.of(1L, 1L, 3L, 7L, 7L), Map.of(7L, 0.61)),
                        List.of(-1.0, -1L, List.of(new BigDecimal("0.50"), new BigDecimal("19.99")), Map.of()),
                        List.of(0.25, -1L, List.of(), Map.of("Amélie", 0.001)),
                        List.of(-1.0, -1L, List.of(false, true), Map.of(true, 0.5)),
                        List.of(-1.0, -1L, List.of(LocalDate.of(1999, 12, 31), LocalDate.of(2024, 2, 29)), Map.of()),
                        List.of(-1.0, -1L, List.of(Instant.parse("2024-01-31T12:30:00Z")), Map.of()));
    }

    private static List<Path> withNativePlans() throws IOException {
        return releases().stream()
                .filter(release -> Files.exists(release.resolve(NATIVE)))
                .toList();
    }

    @Test
    void everyKindOfNodeIsStored() throws IOException {
        Set<Kind> kinds = EnumSet.noneOf(Kind.class);
        List<Script> scripts = new ArrayList<>();
        for (Path release : releases()) {
            scripts.add(read(release, "script.relix"));
        }
        for (Path release : withNativePlans()) {
            scripts.add(read(release, NATIVE));
        }
        for (Script script : scripts) {
            for (RelNode query : script.queries()) {
                RelNode bound = Binder.bind(query, SymbolTable.of(script)).plan();
                Trees.nodes(bound).stream().map(AstNode::kind).forEach(kinds::add);
            }
        }
        assertThat(kinds).containsExactly(Kind.values());
    }

    private static Script read(Path release, String name) throws IOException {
        return Notation.parse(Files.readString(release.resolve(name)));
    }

    private static String describe(Answer answer) {
        return answer.columns().stream()
                        .map(column -> column.name().text() + ": " + column.type())
                        .toList()
                + " "
                + answer.rows().stream().map(List::toString).sorted().toList();
    }
}
