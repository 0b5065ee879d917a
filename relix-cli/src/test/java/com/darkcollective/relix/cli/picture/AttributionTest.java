package com.darkcollective.relix.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.OptimizationStep;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What each rule makes of its example in docs/rules.md is outlined under its name. */
class AttributionTest {
    private static final Path MANUAL = Path.of(System.getProperty("relix.root"), "docs", "rules.md");

    /** The rules that the manual's examples take for granted. */
    private static final Pattern MOVES_FILTERS =
            Pattern.compile("INLINE-001|LATERAL-001|JOIN-00[124]|EQ-001|SEL-00.|SEL-010|DIST-001");

    /** These three have no example there. WITH-004 is made only for a target, and so is never drawn. */
    @ParameterizedTest
    @EnumSource(
            value = OptimizationCode.class,
            mode = EnumSource.Mode.EXCLUDE,
            names = {"WITH_004", "VIEW_001", "VIEW_002"})
    void outlinesWhatARuleMade(OptimizationCode code) throws IOException {
        String manual = Files.readString(MANUAL);
        Matcher tables = Pattern.compile("(?s)```relix\n(.*?)```").matcher(manual);
        Matcher example = Pattern.compile("(?s)### " + code.id() + "\n[^#]*?```example\n(.*?)\n⇒ ")
                .matcher(manual);
        assertThat(tables.find() && example.find()).isTrue();
        Table child = (Table) Notation.parse("table F (e: INTEGER, f: INTEGER);")
                .declarations()
                .get(0);
        SymbolTable symbols = SymbolTable.of(Notation.parse(tables.group(1)))
                .with(child.withForeignKeys(List.of(ForeignKey.of("f", "K", "k"))))
                .with(Sql.reader(InputDialect.POSTGRESQL)
                        .read(
                                new SourceText("checked", "CREATE TABLE checked (n int CHECK (n > 0))"),
                                SymbolTable.empty())
                        .declarations());

        check(
                code,
                Notation.parseRelation(example.group(1)),
                symbols,
                QueryOptimizer.standard().explaining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            VIEW_001 | SELECT a, b FROM t WHERE a > 0            | SELECT b FROM t WHERE a > 0 AND b < 5
            VIEW_002 | SELECT a, b, count(*) FROM t GROUP BY a, b | SELECT a, count(*) FROM t GROUP BY a
            """)
    void outlinesTheReadOfAMaterializedView(OptimizationCode code, String view, String query) {
        SqlScript script = Sql.reader(InputDialect.POSTGRESQL)
                .readLazily(
                        new SourceText(
                                "views",
                                "CREATE TABLE t (a int, b int); CREATE MATERIALIZED VIEW v AS " + view + "; " + query),
                        SymbolTable.empty());
        check(
                code,
                script.queries().get(0).get(),
                script.symbols(),
                QueryOptimizer.standard().explaining().withMaterializedViews());
    }

    /** A rule made a box if that is new in its step, and no plan has its like once the rule is switched off. */
    private static void check(OptimizationCode code, RelNode query, SymbolTable symbols, QueryOptimizer optimizer) {
        EnumSet<OptimizationCode> off = EnumSet.complementOf(EnumSet.of(code));
        off.removeIf(other -> MOVES_FILTERS.matcher(other.id()).matches());
        OptimizationResult with = optimizer.without(off).optimize(query, symbols);
        off.add(code);
        OptimizationResult without = optimizer.without(off).optimize(query, symbols);
        Set<Label> anyway = new HashSet<>();
        without.steps().forEach(step -> Drawing.of(step.after()).boxes().forEach(box -> anyway.add(box.label())));

        OptimizationStep step = with.steps().stream()
                .filter(each ->
                        each.firings().stream().anyMatch(firing -> firing.code().equals(code.id())))
                .findFirst()
                .orElseThrow();
        Change change = new Change(Drawing.of(step.before()), Drawing.of(step.after()));
        Set<Integer> own = outlined(step, change, code.id());
        List<Integer> marked = IntStream.range(0, change.size())
                .filter(change::isMarked)
                .boxed()
                .toList();
        // The conjuncts that stay on top when others move are the work of the split.
        boolean splits = code != OptimizationCode.SEL_001
                && !outlined(step, change, "SEL-001").isEmpty();
        List<Integer> made = marked.stream()
                .filter(box ->
                        !(splits && change.position(box) == 0 && step.after().kind() == Kind.SELECTION))
                .filter(box ->
                        change.isAfter(box) && !anyway.contains(change.box(box).label()))
                .toList();

        assertThat(own).as("%s", step.after()).containsAll(made).containsAnyElementsOf(marked);
        assertThat(outlined(step, change, "")).containsAll(marked);
    }

    /** The boxes of the firings whose codes start so. */
    private static Set<Integer> outlined(OptimizationStep step, Change change, String code) {
        Attribution attribution = new Attribution(change, step.firings());
        return step.firings().stream()
                .filter(firing -> firing.code().startsWith(code))
                .map(attribution::of)
                .flatMap(footprint -> Stream.concat(
                        footprint.before().stream(), footprint.after().stream().map(box -> box + change.before.size())))
                .collect(Collectors.toSet());
    }
}
