package com.darkcollective.relix.ast.internal.literal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.Type;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiteralTextTest {
    private static final Map<String, Type> TYPES = Stream.of(
                    Type.BOOLEAN,
                    Type.SMALLINT,
                    Type.INTEGER,
                    Type.BIGINT,
                    Type.NUMBER,
                    Type.decimal(4, 2),
                    Type.decimal(2, 2),
                    Type.REAL,
                    Type.DOUBLE,
                    Type.padded(3),
                    Type.DATE,
                    Type.TIME,
                    Type.TIMESTAMP,
                    Type.TIMESTAMPTZ,
                    Type.INTERVAL)
            .collect(Collectors.toMap(Type::toString, type -> type));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BOOLEAN      | ' YES '                       | true
            SMALLINT     | -32768                        | -32768
            BIGINT       | +9223372036854775807          | 9223372036854775807
            NUMBER       | 1.50                          | 1.50
            NUMBER       | 1e3                           | 1000
            DECIMAL(4,2) | -1.005                        | -1.01
            DECIMAL(2,2) | 0                             | 0.00
            REAL         | 0.1                           | 0.1
            REAL         | 1234567                       | 1.234567e+06
            DOUBLE       | 1e14                          | 100000000000000
            DOUBLE       | .00001                        | 1e-05
            DOUBLE       | -0.0                          | -0
            DOUBLE       | -inf                          | -Infinity
            DOUBLE       | nan                           | NaN
            CHAR(3)      | a                             | 'a  '
            CHAR(3)      | abcd                          | abc
            DATE         | 2026-3-1                      | 2026-03-01
            DATE         | 20260301                      | 2026-03-01
            DATE         | 2026-03-01 23:59:59           | 2026-03-01
            DATE         | 0044-03-15 bc                 | 0044-03-15 BC
            TIME         | 4:05 PM                       | 16:05:00
            TIME         | 04:05:06.1234567              | 04:05:06.123457
            TIMESTAMP    | 2026-03-01T10:00:00.50+02     | 2026-03-01 10:00:00.5
            TIMESTAMP    | 2026-02-28 24:00              | 2026-03-01 00:00:00
            TIMESTAMPTZ  | 2026-03-01                    | 2026-03-01 00:00:00+00
            TIMESTAMPTZ  | 2026-03-01 10:00+5:30         | 2026-03-01 04:30:00+00
            TIMESTAMPTZ  | 2026-07-01 10:00 Europe/Paris | 2026-07-01 08:00:00+00
            INTERVAL     | 1 year 2 months 3 days 04:05:06.7 | 1 year 2 mons 3 days 04:05:06.7
            INTERVAL     | 90 days                       | 90 days
            INTERVAL     | 1.5 months                    | 1 mon 15 days
            INTERVAL     | 1.5 weeks                     | 10 days 12:00:00
            INTERVAL     | -1-2 3 -4:05                  | -1 years -2 mons +3 days -04:05:00
            INTERVAL     | @ 1h30m ago                   | -01:30:00
            INTERVAL     | P1Y2M3DT4H5M                  | 1 year 2 mons 3 days 04:05:00
            INTERVAL     | 0                             | 00:00:00
            """)
    void readsAndWrites(String typeName, String text, String written) {
        Type type = TYPES.get(typeName);
        Object value = LiteralText.parse(type, text);
        assertThat(value).isInstanceOf(type.kind().valueClass()).isEqualTo(LiteralText.parse(type, written));
        assertThat(LiteralText.format(type, value)).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BOOLEAN      | maybe               | is not a valid
            SMALLINT     | 32768               | is out of range for
            INTEGER      | 1.5                 | is not a valid
            BIGINT       | 9223372036854775808 | is out of range for
            DECIMAL(4,2) | 99.995              | is out of range for
            NUMBER       | 1e999999999         | is out of range for
            REAL         | 1e39                | is out of range for
            DOUBLE       | 1e-999              | is out of range for
            DOUBLE       | 1d                  | is not a valid
            DATE         | 2026-02-30          | is not a valid
            DATE         | 0000-01-01          | is not a valid
            TIME         | 12:60               | is not a valid
            TIMESTAMP    | 2026-03-01 24:00:01 | is not a valid
            INTERVAL     | ''                  | is not a valid
            INTERVAL     | 1 day 2 days        | is not a valid
            INTERVAL     | 3 fortnights        | is not a valid
            INTERVAL     | 9999999999 days     | is out of range for
            """)
    void refuses(String typeName, String text, String problem) {
        assertThatThrownBy(() -> LiteralText.parse(TYPES.get(typeName), text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("'" + text + "' " + problem + " " + typeName);
    }
}
