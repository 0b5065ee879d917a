package com.example.tracker;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.connector.test.ConnectorContract;
import com.darkcollective.relix.engine.Source;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

public class TrackerConnectorTest extends ConnectorContract {
    private TrackerServer server;

    @Override
    protected Source source() throws IOException {
        server = new TrackerServer();
        return Source.at("desk", server.location(), TrackerServer.TOKEN);
    }

    @Override
    protected List<Table> tables() {
        Table tickets = Table.of(
                "tickets",
                TableColumn.of("id", Type.BIGINT),
                TableColumn.of("order_id", Type.BIGINT),
                TableColumn.of("status", Type.STRING),
                TableColumn.of("opened", Type.DATE));
        return List.of(tickets.withRows(TrackerServer.TICKETS.stream()
                .map(ticket -> Arrays.asList(ticket.id(), ticket.order(), ticket.status(), ticket.opened()))
                .toList()));
    }

    @AfterEach
    public void stopServer() {
        server.close();
    }
}
