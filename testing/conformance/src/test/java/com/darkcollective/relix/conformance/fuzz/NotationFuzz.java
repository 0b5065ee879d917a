package com.darkcollective.relix.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.DictionaryFile;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

class NotationFuzz {
    static Stream<byte[]> seeds() {
        return Reading.seeds("cases/algebra");
    }

    @MethodSource("seeds")
    @DictionaryFile(resourcePath = "/notation.dict")
    @Timeout(Reading.SECONDS_FOR_AN_INPUT)
    @FuzzTest(maxDuration = Reading.DURATION)
    void anyTextGivesATreeThatReadsBackOrAnErrorWithItsPlace(byte[] bytes) {
        Reading.unlessRefused(() -> Notation.parse(Reading.text(bytes))).ifPresent(script -> {
            for (Declaration declaration : script.declarations()) {
                if (declaration instanceof View view) {
                    readsBack(view.body());
                } else if (declaration instanceof TableFunction function) {
                    readsBack(function.body());
                }
            }
            for (RelNode query : script.queries()) {
                readsBack(query);
                Reading.unlessRefused(() -> Binder.bind(query, SymbolTable.of(script)));
            }
        });
    }

    private static void readsBack(RelNode tree) {
        assertThat(Notation.parseRelation(tree.toString())).isEqualTo(tree).hasSameHashCodeAs(tree);
    }
}
