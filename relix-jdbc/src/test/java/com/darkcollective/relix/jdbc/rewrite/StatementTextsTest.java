package com.darkcollective.relix.jdbc.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTextsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"", "BEGIN", "begin isolation level serializable, read only;", "ROLLBACK TO a", "SHOW TimeZone"})
    void touchesNoRows(String sql) {
        assertThat(StatementTexts.touchesNoRows(sql)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BEGIN; TABLE pay",
                "COMMIT PREPARED 'x'",
                "SET TRANSACTION SNAPSHOT 'x'",
                "SET transaction_read_only TO off",
                "SET ROLE boss",
                "SHOW a -- \n; TABLE pay",
                "TABLE pay"
            })
    void mayTouchRows(String sql) {
        assertThat(StatementTexts.touchesNoRows(sql)).isFalse();
    }

    @Test
    void aQueryMayFollowAnyNumberOfComments() {
        assertThat(StatementTexts.startsAsAQuery("/* a */ -- b\r\n(".repeat(50_000) + "Select 1"))
                .isTrue();
        assertThat(StatementTexts.startsAsAQuery("/* select */ -- select\nDELETE FROM t"))
                .isFalse();
    }
}
