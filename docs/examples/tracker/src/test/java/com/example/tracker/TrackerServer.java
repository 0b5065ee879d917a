package com.example.tracker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.LocalDate;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A stand-in for the help desk's API, on the loopback address. Run alone, it prints its location and each request. */
public final class TrackerServer implements AutoCloseable {
    static final String TOKEN = "example-token";

    record Ticket(long id, Long order, String status, LocalDate opened) {
        String json() {
            return "{\"id\":%s,\"order_id\":%s,\"status\":\"%s\",\"opened\":\"%s\"}"
                    .formatted(id, order, status, opened);
        }
    }

    static final List<Ticket> TICKETS = LongStream.rangeClosed(1, 240)
            .mapToObj(id -> new Ticket(
                    id,
                    id % 10 == 0 ? null : id * 37 % 200 + 1,
                    id % 41 == 0 ? "OPEN" : id % 4 == 0 ? "open" : "closed",
                    LocalDate.of(2026, 1, 1).plusDays(id / 2)))
            .toList();

    private final HttpServer server;
    private volatile boolean logs;

    public static void main(String[] arguments) throws IOException {
        TrackerServer server = new TrackerServer();
        server.logs = true;
        System.out.println(server.location());
    }

    public TrackerServer() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create();
        for (int port = 8780; server.getAddress() == null || server.getAddress().getPort() == 0; port++) {
            try {
                server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
            } catch (BindException taken) {
                // The next may be free.
            }
        }
        server.createContext("/tickets", this::serve);
        server.start();
    }

    public String location() {
        return "tracker+http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void serve(HttpExchange exchange) throws IOException {
        if (logs) {
            System.out.println("GET " + exchange.getRequestURI());
        }
        String credentials = exchange.getRequestHeaders().getFirst("Authorization");
        if (!("Bearer " + TOKEN).equals(credentials)) {
            reply(exchange, 401, "unknown credentials: " + credentials);
            return;
        }
        Map<String, List<String>> query = new HashMap<>();
        for (String parameter : exchange.getRequestURI().getRawQuery().split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            query.computeIfAbsent(pair[0], name -> new ArrayList<>()).add(URLDecoder.decode(pair[1], UTF_8));
        }
        List<Ticket> found =
                TICKETS.stream().filter(ticket -> matches(ticket, query)).toList();
        int start = Integer.parseInt("0" + query.get("page").get(0));
        int end = Math.min(
                found.size(), start + Integer.parseInt(query.get("size").get(0)));
        if (end < found.size()) {
            exchange.getResponseHeaders().add("Next-Page", String.valueOf(end));
        }
        reply(
                exchange,
                200,
                found.subList(start, end).stream().map(Ticket::json).collect(Collectors.joining(",", "[", "]")));
    }

    private static boolean matches(Ticket ticket, Map<String, List<String>> query) {
        return (!query.containsKey("status")
                        || ticket.status().equalsIgnoreCase(query.get("status").get(0)))
                && (!query.containsKey("since")
                        || !ticket.opened()
                                .isBefore(LocalDate.parse(query.get("since").get(0))))
                && (!query.containsKey("order_id") || query.get("order_id").contains(String.valueOf(ticket.order())));
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
