package com.darkcollective.relix.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlConnectionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            //bob:hun?ter2@127.0.0.1:5/db            | hun?ter2
            //bob@corp:hunter2@127.0.0.1:5/db        | hunter2
            //bob:a+b%21@127.0.0.1/db                | a+b!
            //127.0.0.1/db?user=a@b&password=x%20y   | x y
            //127.0.0.1/db?password=ab&sslpassword=abcd | abcd
            //127.0.0.1/db?password=abcd&sslpassword=ab | abcd
            """)
    void findsThePasswordAndHidesIt(String rest, String password) {
        assertThat(ConnectionSource.at("pg", "jdbc:postgresql:" + rest, null).redact("<" + password + ">"))
                .isEqualTo("<***>");
    }
}
