package com.darkcollective.relix.ast.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceLocationTest {
    @ParameterizedTest
    @CsvSource({"a, 1, 1, a", "b, 2, 3, 😀😀b", "c, 3, 1, c", "d, 5, 2, 😀d"})
    void countsEveryKindOfLineEndAndWholeCharacters(String letter, int line, int column, String lineText) {
        String text = "a\r\n😀😀b\rc\n\n😀d";
        SourceLocation location = new SourceText("text", text).at(text.indexOf(letter));
        assertThat(location).hasToString("text:" + line + ":" + column);
        assertThat(location.lineText()).isEqualTo(lineText);
    }
}
