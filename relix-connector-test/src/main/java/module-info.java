/** A JUnit kit that checks a connector against the reference evaluator. */
module com.darkcollective.relix.connector.test {
    requires transitive com.darkcollective.relix.engine;
    requires transitive org.junit.jupiter.api;

    exports com.darkcollective.relix.connector.test;
}
