module com.example.tracker {
    requires com.darkcollective.relix.engine;
    requires com.fasterxml.jackson.core;
    requires java.net.http;

    provides com.darkcollective.relix.engine.connector.ConnectorFactory with
            com.example.tracker.TrackerConnector;
}
