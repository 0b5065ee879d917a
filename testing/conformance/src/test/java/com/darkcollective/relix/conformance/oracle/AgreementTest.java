package com.darkcollective.relix.conformance.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AgreementTest {
    private static final Agreement EXACT = new Agreement(false, false);
    private static final Agreement QUOTIENTS = new Agreement(false, true);

    @Test
    void theScaleOfADecimalCountsInItsTextButNotInItsValue() {
        assertThat(EXACT.inValues(decimals("1.0"), decimals("1.00"))).isEmpty();
        assertThat(EXACT.inText(decimals("1.0"), decimals("1.00"))).isPresent();
    }

    @Test
    void onlyALongQuotientMayEndInOtherDigits() {
        Reply third = decimals("0.33333333333333333333");
        assertThat(QUOTIENTS.inValues(third, decimals("0.3333333333333333"))).isEmpty();
        assertThat(QUOTIENTS.inValues(third, decimals("0.333333333"))).isPresent();
        assertThat(EXACT.inValues(third, decimals("0.3333333333333333"))).isPresent();
        assertThat(QUOTIENTS.inValues(decimals("3.0000000000000000"), decimals("3.0000000000000004")))
                .isPresent();
    }

    @Test
    void duplicatesAlwaysCountAndOrderDoesWhenAskedFor() {
        assertThat(EXACT.inValues(decimals("1", "1", "2"), decimals("1", "2", "2")))
                .isPresent();
        assertThat(EXACT.inValues(decimals("1", "2"), decimals("2", "1"))).isEmpty();
        assertThat(new Agreement(true, false).inValues(decimals("1", "2"), decimals("2", "1")))
                .isPresent();
    }

    @Test
    void noNumberIsNearInfinity() {
        Reply infinite =
                new Reply(List.of("x"), List.of("float8"), List.of(List.of(Double.POSITIVE_INFINITY)), List.of());
        assertThat(EXACT.inValues(infinite, infinite)).isEmpty();
        assertThat(EXACT.inValues(infinite, decimals("0.1"))).isPresent();
    }

    @Test
    void namesAndTypesCount() {
        Reply one = decimals("1");
        assertThat(EXACT.inValues(one, new Reply(List.of("y"), one.types(), one.rows(), one.texts())))
                .isPresent();
        assertThat(EXACT.inText(one, new Reply(one.names(), List.of("int4"), one.rows(), one.texts())))
                .isPresent();
    }

    private static Reply decimals(String... texts) {
        return new Reply(
                List.of("x"),
                List.of("numeric"),
                Stream.of(texts)
                        .map(text -> List.<Object>of(new BigDecimal(text)))
                        .toList(),
                Stream.of(texts).map(List::of).toList());
    }
}
