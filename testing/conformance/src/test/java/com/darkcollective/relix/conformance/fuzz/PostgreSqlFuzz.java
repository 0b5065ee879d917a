package com.darkcollective.relix.conformance.fuzz;

import com.code_intelligence.jazzer.junit.DictionaryFile;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.darkcollective.relix.sql.InputDialect;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

class PostgreSqlFuzz {
    static Stream<byte[]> seeds() {
        return Reading.seeds("cases/sql");
    }

    @MethodSource("seeds")
    @DictionaryFile(resourcePath = "/sql.dict")
    @Timeout(Reading.SECONDS_FOR_AN_INPUT)
    @FuzzTest(maxDuration = Reading.DURATION)
    void anyTextGivesAPlanOrAnErrorWithItsPlace(byte[] bytes) {
        Reading.sql(InputDialect.POSTGRESQL, bytes);
    }
}
