package io.github.camelvertica.testkit.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * As much of Databricks' SQL Statement Execution API as its driver uses, on loopback: sessions, and statements that are
 * sent, polled, cancelled and closed. It has no external links, and does not check tokens.
 */
final class StatementApi {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern ROUTE =
            Pattern.compile("/api/2\\.0/sql/(?:warehouses/\\w+/)?(sessions|statements)/?([\\w-]*)(/cancel)?");

    /** Far shorter than the service's ten seconds, since the driver can cancel only a statement whose id it has. */
    private static final long WAIT_MILLIS = 100;

    private record Reply(int status, ObjectNode body) {
        static Reply ok(ObjectNode body) {
            return new Reply(200, body);
        }

        static Reply failure(int status) {
            return new Reply(status, Answers.error("STAND_IN", "HTTP " + status));
        }
    }

    private record Running(Warehouse.Session session, Future<ObjectNode> answer, AtomicBoolean cancelled) {}

    private final Warehouse warehouse;
    private final Faults faults;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "statement-api");
        thread.setDaemon(true);
        return thread;
    });
    private final Map<String, Warehouse.Session> sessions = new ConcurrentHashMap<>();
    private final Map<String, Running> statements = new ConcurrentHashMap<>();

    StatementApi(Warehouse warehouse, Faults faults) throws IOException {
        this.warehouse = warehouse;
        this.faults = faults;
        // Otherwise each answer waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        // Its thread is a daemon only if the one that starts it is.
        CompletableFuture.runAsync(server::start, threads).join();
    }

    int port() {
        return server.getAddress().getPort();
    }

    long running() {
        return statements.values().stream()
                .filter(statement -> !statement.answer().isDone())
                .count();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply;
            try {
                reply = reply(
                        exchange.getRequestMethod(),
                        exchange.getRequestURI().getPath(),
                        JSON.readTree(exchange.getRequestBody()));
            } catch (SQLException | ExecutionException | InterruptedException | RuntimeException e) {
                reply = new Reply(400, Answers.error("BAD_REQUEST", e.toString()));
            }
            if (reply.status() != Faults.NO_ANSWER) {
                byte[] body = JSON.writeValueAsBytes(reply.body());
                exchange.getResponseHeaders().add("Content-Type", "application/json");
                // The driver's own pause before it tries again is seconds long.
                exchange.getResponseHeaders().add("Retry-After", "0");
                exchange.sendResponseHeaders(reply.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Reply reply(String method, String path, JsonNode request)
            throws SQLException, ExecutionException, InterruptedException {
        Matcher route = ROUTE.matcher(path);
        if (!route.matches()) {
            return Reply.failure(404);
        }
        String id = route.group(2);
        return switch (method + " " + route.group(1) + Objects.requireNonNullElse(route.group(3), "")) {
            case "POST sessions" -> logIn(request);
            case "DELETE sessions" -> logOut(id);
            case "POST statements" -> execute(request);
            case "GET statements" -> poll(id);
            case "POST statements/cancel" -> cancel(id);
            case "DELETE statements" -> {
                statements.remove(id);
                yield Reply.ok(Answers.empty());
            }
            default -> Reply.failure(404);
        };
    }

    private Reply logIn(JsonNode request) throws SQLException, InterruptedException {
        if (!faults.admitsLogin()) {
            return Reply.failure(503);
        }
        Warehouse.Session session = warehouse.open(request.path("schema").asText("default"));
        JsonNode zone = request.path("session_confs").path("timezone");
        if (zone.isTextual()) {
            session.run("SET TIME ZONE '" + zone.asText() + "'");
        }
        String id = UUID.randomUUID().toString();
        sessions.put(id, session);
        return Reply.ok(Answers.empty().put("session_id", id));
    }

    private Reply logOut(String id) throws SQLException {
        try (Warehouse.Session unused = sessions.remove(id)) {
            return Reply.ok(Answers.empty());
        }
    }

    private Reply execute(JsonNode request) throws ExecutionException, InterruptedException {
        Warehouse.Session session = sessions.get(request.path("session_id").asText());
        String sql = DatabricksSql.bind(request.path("statement").asText(), request.path("parameters"));
        Faults.Failure failure = faults.take(sql).orElse(null);
        if (session == null) {
            return Reply.failure(404);
        } else if (failure != null) {
            if (failure.runs()) {
                run(sql, session);
            }
            return Reply.failure(failure.status());
        }
        String id = UUID.randomUUID().toString();
        statements.put(id, new Running(session, threads.submit(() -> run(sql, session)), new AtomicBoolean()));
        return poll(id);
    }

    private static ObjectNode run(String sql, Warehouse.Session session) {
        try {
            return Answers.succeeded(session.run(sql));
        } catch (SQLException e) {
            return Answers.failed(e);
        }
    }

    private Reply poll(String id) throws ExecutionException, InterruptedException {
        Running statement = statements.get(id);
        if (statement == null) {
            return Reply.failure(404);
        }
        ObjectNode answer;
        try {
            answer = statement.answer().get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
            answer = Answers.inState("RUNNING");
        }
        boolean cancelled = statement.cancelled().get() && answer.path("status").has("error");
        return Reply.ok((cancelled ? Answers.inState("CANCELED") : answer).put("statement_id", id));
    }

    private Reply cancel(String id) throws SQLException {
        Running statement = statements.get(id);
        if (statement != null && !statement.answer().isDone()) {
            statement.cancelled().set(true);
            statement.session().cancel();
        }
        return Reply.ok(Answers.empty());
    }
}
