package io.github.camelvertica.testkit.vertica;

import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A logged-in client's messages, for simple and for prepared queries. */
final class Session {
    private static final Map<String, String> STATUS = Map.of(
            "protocol_version", Integer.toString(3 << 16 | 16),
            "server_version", "v24.4.0-0",
            "standard_conforming_strings", "on",
            "client_locale", "en_US@collation=binary",
            "long_string_types", "on",
            "request_complex_types", "on",
            "timezone", "UTC",
            "database_name", "db",
            "mars", "off");

    private record Portal(Command command, List<byte @Nullable []> arguments) {}

    private final VerticaStandIn server;
    private final Wire client;
    private final Replies replies;
    private final Transaction transaction;
    private final Cancellation cancellation;
    private final Executor executor;
    private final Map<String, Command> prepared = new HashMap<>();
    private @Nullable Portal portal;
    private boolean skippingToSync;

    Session(VerticaStandIn server, Handshake.Admitted admitted, Postgres postgres, Cancellation cancellation)
            throws IOException {
        Map<String, String> parameters = admitted.login().parameters();
        this.server = server;
        this.cancellation = cancellation;
        client = admitted.client();
        replies = new Replies(client, "1".equals(parameters.get("binary_data_protocol")));
        transaction = new Transaction(postgres);
        executor = new Executor(client, replies, postgres, transaction, cancellation);
        transaction.set(Settings.DEFAULTS + "; " + Settings.user(parameters.getOrDefault("user", "")));
        executor.setAutoCommit("on".equals(parameters.get("autocommit")));
    }

    void serve(long cancelKey) throws IOException {
        for (Map.Entry<String, String> status : STATUS.entrySet()) {
            replies.status(status.getKey(), status.getValue());
        }
        client.send('K', new Fields().int64(cancelKey));
        ready();
        for (Message message = client.read(); message.type() != 'X'; message = client.read()) {
            if (skippingToSync && message.type() != 'S') {
                continue;
            }
            try {
                handle(message);
            } catch (SqlError e) {
                fail(e);
                skippingToSync = message.type() != 'Q';
            }
            if (message.type() == 'Q') {
                ready();
            }
        }
    }

    private void handle(Message message) throws IOException {
        switch (message.type()) {
            case 'Q' -> query(message.string());
            case 'P' -> parse(message.string(), message.string());
            case 'D' -> describe(message.int8() == 'S', message.string());
            case 'B' -> bind(message);
            case 'E' -> execute(portal().command(), portal().arguments(), false);
            case 'C' -> {
                if (message.int8() == 'S') {
                    prepared.remove(message.string());
                }
                client.send('3');
            }
            case 'S' -> {
                skippingToSync = false;
                ready();
            }
            // Every read flushes. The others are what is left of a COPY that failed.
            case 'H', 'F', 'd', 'j', 'c', 'e', 'f' -> {}
            default -> throw SqlError.notEmulated("the message " + message.type());
        }
    }

    private void query(String sql) throws IOException {
        cancellation.forget();
        List<Command> commands = Lexer.statements(sql);
        if (commands.isEmpty()) {
            client.send('I');
        }
        for (Command command : commands) {
            execute(command, List.of(), true);
        }
    }

    private void parse(String name, String sql) throws IOException {
        List<Command> commands = Lexer.statements(sql);
        if (name.isEmpty()) {
            // Before a simple query the driver asks in this way what kind each statement is.
            for (Command command : commands) {
                replies.command(command, "");
            }
        } else if (commands.size() == 1) {
            prepared.put(name, commands.get(0));
        } else {
            throw new SqlError("42601", 0, "A prepared statement must hold exactly one command");
        }
        client.send('1');
    }

    private void describe(boolean statement, String name) throws IOException {
        Command command = statement ? prepared(name) : portal().command();
        Describer.Description description = executor.describe(command);
        if (statement) {
            replies.parameters(description.parameters());
        }
        if (description.columns().isEmpty()) {
            client.send('n');
        } else {
            replies.columns(description.columns());
        }
        if (statement) {
            replies.command(command, description.copy());
        }
    }

    private void bind(Message message) throws IOException {
        cancellation.forget();
        message.string(); // There is only one portal, whatever its name.
        Command command = prepared(message.string());
        message.bytes(message.int16() * Short.BYTES); // Formats.
        int count = message.int16();
        message.bytes(count * Integer.BYTES); // Types, which repeat the description.
        portal = new Portal(command, message.values(count));
        client.send('2');
    }

    private void execute(Command command, List<byte @Nullable []> arguments, boolean simple) throws IOException {
        Fault fault = server.script().onStatement(command.text());
        if (fault instanceof Fault.Fail fail) {
            throw new SqlError(fail.severity(), fail.state(), fail.code(), "A fault scripted in the Vertica stand-in");
        } else if (fault instanceof Fault.DropBefore) {
            throw new EOFException("Scripted to hang up");
        } else if (fault instanceof Fault.Stall stall) {
            server.pause(stall.duration());
        }
        executor.execute(command, arguments, simple);
        if (fault instanceof Fault.DropAfter) {
            throw new EOFException("Scripted to hang up with the reply unsent");
        }
    }

    private void fail(SqlError error) throws IOException {
        if (error.severity != Severity.ERROR) {
            transaction.rollback();
        }
        error.sendTo(client);
        if (error.severity == Severity.FATAL) {
            client.flush();
            throw new EOFException(error.text());
        }
    }

    private Command prepared(String name) {
        return Optional.ofNullable(prepared.get(name))
                .orElseThrow(() -> new SqlError("26000", 0, "No prepared statement " + name));
    }

    private Portal portal() {
        return Optional.ofNullable(portal).orElseThrow(() -> new SqlError("34000", 0, "No statement is bound"));
    }

    private void ready() throws IOException {
        client.send('Z', new Fields().int8(transaction.isOpen() ? 'T' : 'I'));
    }
}
