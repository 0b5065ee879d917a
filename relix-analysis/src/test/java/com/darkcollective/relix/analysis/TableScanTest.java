package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.darkcollective.relix.ast.notation.Notation;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableScanTest {
    private static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            table A (x: INTEGER, y: INTEGER);
            table B (z: INTEGER);
            V := { σ z = 1 (B) };
            """));

    private static List<TableScan> scans(String query) {
        return TableScan.in(Binder.bind(Notation.parseRelation(query), SYMBOLS).plan());
    }

    @Test
    void aFilterOverARenameReadsTheScansOwnColumns() {
        TableScan scan = scans("σ x > 1 (π x (ρ (x → y, y → x) (A)))").get(0);
        assertThat(scan.filter().orElseThrow().freeColumns())
                .containsExactly(scan.columns().get(1));
        assertThat(scan).hasToString("σ A.y > 1 (A)");
    }

    @Test
    void aFilterOverAnyOtherOperatorHasNotReachedTheScan() {
        assertThat(scans("σ x > 1 (λ 1 (A)) × σ w > 1 (π z + 1 → w (B))"))
                .map(TableScan::toString)
                .containsExactly("A", "B");
    }

    @Test
    void viewsAndSubqueriesHaveScansToo() {
        List<TableScan> scans = scans("σ EXISTS { σ x = z (A) } (V)");
        assertThat(scans).map(scan -> scan.table().name().toString()).containsExactly("B", "A");
        assertThat(scans.get(1).filter().orElseThrow().freeColumns())
                .map(Object::toString)
                .containsExactly("A.x", "V.z");
    }

    @Test
    void aSourceIsAskedOnlyWhatItCanAnswerAlone() {
        assertThat(scans("σ EXISTS { σ 1 / y > 0 ∧ x = z ∧ 1 / x > 0 ∧ y < 9 ∧ EXISTS { B } (A) } (B)")
                        .get(1)
                        .toPlan())
                .hasToString("σ A.y < 9 (A)");
        assertThat(scans("σ Rand() < 0.5 (A)").get(0).toPlan()).hasToString("A");
        assertThat(scans("γ COUNT(*) (A[])").get(0).toPlan()).hasToString("π 1 → one (A[])");
    }

    @Test
    void anUnboundPlanIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> TableScan.in(Notation.parseRelation("A")));
    }
}
