package com.darkcollective.relix.testkit.random;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.testkit.cases.RowText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomPlansTest {
    private static final int PLANS = Integer.getInteger("relix.plans", 600);
    private static final List<RandomPlan> STEADY = generate(RandomPlans.standard(), PLANS);
    private static final List<RandomPlan> VOLATILE =
            generate(RandomPlans.standard().withVolatileCalls(), PLANS / 4);

    private static List<RandomPlan> generate(RandomPlans plans, int count) {
        return IntStream.range(0, count).mapToObj(plans::generate).toList();
    }

    /** The forms that come only from SQL are in the SQL campaign, where a real engine judges them. */
    @Test
    void reachesEveryKindOfNode() {
        assertThat(EnumSet.complementOf(EnumSet.of(
                        Kind.FUNCTION_SCAN, Kind.PROJECT_SET, Kind.DISTINCT_ON, Kind.LIMIT_WITH_TIES, Kind.LOCK)))
                .allMatch(
                        kind -> STEADY.stream().anyMatch(random -> random.plan().contains(kind)));
    }

    @Test
    void isVolatileOnlyWhenAsked() {
        assertThat(STEADY)
                .allMatch(random -> random.plan().isBound() && !random.plan().isVolatile());
        assertThat(VOLATILE).anyMatch(random -> random.plan().isVolatile());
    }

    @Test
    void aSeedAlwaysGivesTheSamePlan() {
        assertThat(RandomPlans.standard().generate(7)).hasToString(STEADY.get(7).toString());
    }

    @Test
    void aPlanMadeInBulkDoesNotDependOnThoseBeforeIt() {
        List<RandomPlan> inOrder = generate(RandomPlans.standard().inBulk(), 50);
        for (RandomPlan random : inOrder) {
            assertThat(RandomPlans.standard().inBulk().generate(random.seed())).hasToString(random.toString());
        }
    }

    @Test
    void bindingAgainChangesNothing() {
        for (RandomPlan random : Lists.concat(STEADY, VOLATILE)) {
            assertThat(Binder.bind(random.plan(), random.symbols()).plan())
                    .as("%s", random)
                    .isEqualTo(random.plan());
        }
    }

    @Test
    void aPrintedPlanParsesBack() {
        for (RandomPlan random : Lists.concat(STEADY, VOLATILE)) {
            RelNode parsed = Notation.parseRelation(random.plan().toString());
            assertThat(Binder.bind(parsed, random.symbols()).plan())
                    .as("%s", random)
                    .isEqualTo(random.plan());
        }
    }

    @Test
    void aPrintedScriptParsesBack() {
        for (RandomPlan random : STEADY) {
            Script script = Notation.parse(random.toString());
            assertThat(Binder.bind(script.queries().get(0), SymbolTable.of(script))
                            .plan())
                    .as("%s", random)
                    .isEqualTo(random.plan());
        }
    }

    /** An answer that depended on the order of a table's rows would make a sound rewrite look wrong. */
    @Test
    void anAnswerDoesNotDependOnTheOrderOfRowsAndFitsItsTypes() {
        int withRows = 0;
        int failed = 0;
        for (RandomPlan random : STEADY) {
            RandomDatabases databases = RandomDatabases.over(random.symbols()).drawingOn(random.plan());
            SymbolTable database = databases.generate(random.seed());
            Function<SymbolTable, Answer> run = rows -> ReferenceEvaluator.over(rows)
                    .withParameters(databases.parameters(random.seed()))
                    .evaluate(random.plan());
            Answer answer;
            try {
                answer = run.apply(database);
            } catch (EvaluationException e) {
                assertThat(random.plan().mayFail() || e.problem().contains("limit"))
                        .as("%s in %s", e, random)
                        .isTrue();
                failed++;
                continue;
            }
            assertThat(bag(run.apply(reversed(database)))).as("%s", random).isEqualTo(bag(answer));
            answer.rows().forEach(row -> assertFits(row, answer.columns()));
            withRows += answer.rows().isEmpty() ? 0 : 1;
        }
        assertThat(withRows).as("plans with rows").isGreaterThan(PLANS / 2);
        assertThat(failed).as("plans that fail").isBetween(1, PLANS / 5);
    }

    private static void assertFits(List<Object> row, List<Column> columns) {
        assertThat(row).hasSameSizeAs(columns);
        for (int i = 0; i < row.size(); i++) {
            if (row.get(i) != null) {
                assertThat(row.get(i)).isInstanceOf(columns.get(i).type().kind().valueClass());
            }
        }
    }

    private static List<String> bag(Answer answer) {
        return answer.rows().stream().map(RowText::of).sorted().toList();
    }

    private static SymbolTable reversed(SymbolTable database) {
        List<Table> tables = new ArrayList<>();
        for (Declaration declaration : database.declarations()) {
            if (declaration instanceof Table table) {
                List<List<Object>> rows = new ArrayList<>(table.rows());
                Collections.reverse(rows);
                tables.add(table.withRows(rows));
            }
        }
        return database.with(tables);
    }
}
