package com.example.tracker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.*;
import com.darkcollective.relix.engine.connector.*;
import com.fasterxml.jackson.core.*;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.*;
import java.time.LocalDate;
import java.util.*;

/** The tickets of a help desk, whose API is at {@code tracker://HOST}, or without TLS at {@code tracker+http://HOST}. */
public final class TrackerConnector implements ConnectorFactory {
    @Override
    public Set<String> schemes() {
        return Set.of("tracker", "tracker+http");
    }

    @Override
    public Connector connector(URI location, Optional<String> password) {
        String token = password.orElseThrow(() -> new IllegalArgumentException("it needs a token as its password"));
        String protocol = location.getScheme().equalsIgnoreCase("tracker") ? "https" : "http";
        String url = protocol + "://" + location.getRawAuthority() + "/tickets";
        return () -> Map.of("tickets", new Tickets(HttpClient.newHttpClient(), url, token));
    }

    private record Tickets(HttpClient http, String url, String token) implements ConnectorTable {
        @Override
        public Table describe() {
            return Table.of(
                            "tickets",
                            TableColumn.notNull("id", Type.BIGINT),
                            TableColumn.of("order_id", Type.BIGINT),
                            TableColumn.notNull("status", Type.STRING),
                            TableColumn.notNull("opened", Type.DATE))
                    .withPrimaryKey("id");
        }

        @Override
        public Pushdown takes(Filter filter) {
            return switch (filter.column() + " " + filter.operator()) {
                case "opened GREATER_OR_EQUAL" -> Pushdown.EXACT;
                case "status EQUAL" -> Pushdown.INEXACT; // The API ignores case.
                default -> Pushdown.NONE;
            };
        }

        @Override
        public int takesKeys(String column) {
            return column.equals("order_id") ? 100 : 0;
        }

        @Override
        public boolean takesLimit() {
            return true;
        }

        @Override
        public void scan(Scan scan, RowSink rows) throws IOException, InterruptedException {
            StringBuilder query =
                    new StringBuilder("?size=" + Math.min(50, scan.limit().orElse(50)));
            for (Filter filter : scan.filters()) {
                String name = filter.column().equals("opened") ? "since" : filter.column();
                filter.values()
                        .forEach(value -> query.append("&" + name + "=" + URLEncoder.encode(value.toString(), UTF_8)));
            }
            for (String page = ""; page != null; ) {
                HttpRequest request = HttpRequest.newBuilder(URI.create(url + query + "&page=" + page))
                        .header("Authorization", "Bearer " + token)
                        .build();
                HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
                if (response.statusCode() != 200) {
                    throw new IOException("HTTP " + response.statusCode() + ": " + response.body());
                }
                read(response.body(), rows);
                page = response.headers().firstValue("Next-Page").orElse(null);
            }
        }

        /** A page is an array of flat objects. */
        private static void read(String page, RowSink rows) throws IOException {
            try (JsonParser json = new JsonFactory().createParser(page)) {
                if (json.nextToken() != JsonToken.START_ARRAY) {
                    throw new IOException("a page is not a JSON array");
                }
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    Map<String, String> ticket = new HashMap<>();
                    while (json.nextToken() == JsonToken.FIELD_NAME) {
                        ticket.put(
                                json.currentName(), json.nextToken() == JsonToken.VALUE_NULL ? null : json.getText());
                    }
                    String order = ticket.get("order_id");
                    rows.add(Arrays.asList(
                            Long.valueOf(ticket.get("id")),
                            order == null ? null : Long.valueOf(order),
                            ticket.get("status"),
                            LocalDate.parse(ticket.get("opened"))));
                }
            }
        }
    }
}
