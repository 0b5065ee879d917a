package com.darkcollective.relix.ast.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import org.junit.jupiter.api.Test;

class ScopeTest {
    private static final Name X = Name.of("x");

    private final Scope scope = new Scope();

    @Test
    void aNameThatFitsTwoColumnsIsAmbiguous() {
        push("A", "x");
        push("B", "X");
        assertThat(scope.find(null, X, all())).isEqualTo(Scope.AMBIGUOUS);
        assertThat(scope.find(Name.of("b"), X, all())).isEqualTo(1);
        assertThat(scope.find(Name.of("C"), X, all())).isEqualTo(Scope.MISSING);
    }

    @Test
    void aQuotedNamePrefersItsExactSpelling() {
        push("A", "x");
        assertThat(scope.find(null, Name.quoted("X"), all())).isZero();
        push("A", "X");
        assertThat(scope.find(null, Name.quoted("X"), all())).isEqualTo(1);
    }

    @Test
    void looksOutwardAndSkipsWhatLiesBetweenHeadings() {
        push("outer", "x");
        push("hidden", "x");
        push("inner", "x");
        push("inner", "x");
        Scope.Frame frame = new Scope.Frame(2, 4, new Scope.Frame(0, 1, null));
        assertThat(scope.findAll(null, X, frame)).containsExactly(2, 3, 0);
        assertThat(scope.find(Name.of("outer"), X, frame)).isZero();
        assertThat(scope.find(Name.of("hidden"), X, frame)).isEqualTo(Scope.MISSING);
    }

    @Test
    void forgetsPoppedColumnsAfterGrowing() {
        for (int i = 0; i < 1000; i++) {
            push("T" + i, "x");
        }
        assertThat(scope.find(Name.of("t700"), X, all())).isEqualTo(700);
        scope.truncate(1);
        assertThat(scope.find(null, X, all())).isZero();
        assertThat(scope.find(Name.of("t700"), X, all())).isEqualTo(Scope.MISSING);
    }

    private void push(String qualifier, String name) {
        scope.push(new Column(scope.size(), Name.of(qualifier), Name.of(name), Type.INTEGER));
    }

    private Scope.Frame all() {
        return new Scope.Frame(0, scope.size(), null);
    }
}
