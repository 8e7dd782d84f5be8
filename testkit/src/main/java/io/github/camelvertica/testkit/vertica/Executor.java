package io.github.camelvertica.testkit.vertica;

import io.github.camelvertica.testkit.vertica.Describer.Description;
import io.github.camelvertica.testkit.vertica.Translator.Translation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one session's statements on PostgreSQL and sends their results. */
final class Executor {
    private final Wire client;
    private final Replies replies;
    private final Postgres postgres;
    private final Transaction transaction;
    private final Cancellation cancellation;
    private final Describer describer;

    Executor(Wire client, Replies replies, Postgres postgres, Transaction transaction, Cancellation cancellation) {
        this.client = client;
        this.replies = replies;
        this.postgres = postgres;
        this.transaction = transaction;
        this.cancellation = cancellation;
        this.describer = new Describer(postgres, transaction);
    }

    Description describe(Command command) throws IOException {
        return switch (command.kind()) {
            case QUERY, DML -> describer.describe(command, translate(command).sql());
            case COPY -> throw new SqlError("0A000", 0, "COPY FROM LOCAL cannot be prepared");
            default -> new Description(List.of(), Set.of(), List.of(), "");
        };
    }

    /** A simple query has its columns described, and ends differently from a prepared one. */
    void execute(Command command, List<byte @Nullable []> arguments, boolean simple) throws IOException {
        switch (command.kind()) {
            case QUERY, DML -> {
                query(command, arguments, simple);
                if (!simple) {
                    client.send('s');
                    return;
                }
            }
            case COPY -> copy(CopyOptions.parse(command));
            case DDL -> define(command);
            case PROCEDURE -> {
                // It has a transaction of its own, so what came before is committed even if it fails.
                transaction.commit();
                write(translate(command), true);
            }
            case TRANSACTION -> transaction.control(command);
            case SETTING -> set(command);
            case OTHER -> write(translate(command), false);
        }
        replies.complete(command.verb());
    }

    private Translation translate(Command command) throws IOException {
        return Translator.translate(command, sql -> transaction.read(() -> postgres.prepare(sql, Set.of())));
    }

    private void query(Command command, List<byte @Nullable []> arguments, boolean simple) throws IOException {
        Translation translation = translate(command);
        Description description = describer.describe(command, translation.sql());
        if (description.parameters().size() != arguments.size()) {
            throw SqlError.syntax("?");
        }
        if (simple) {
            replies.columns(description.columns());
        }
        Transaction.Work<Long> work =
                () -> cancellation.during(() -> run(command, translation, description, arguments));
        long count = command.onlyReads() ? transaction.read(work) : transaction.write(work, command.commitsAsDdl());
        if (command.kind() == Command.Kind.DML) {
            replies.count(count);
        }
    }

    private long run(
            Command command, Translation translation, Description description, List<byte @Nullable []> arguments)
            throws IOException {
        for (String sql : translation.before()) {
            postgres.run(sql);
        }
        List<byte @Nullable []> converted = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Column parameter = description.parameters().get(i);
            byte[] value = arguments.get(i);
            converted.add(
                    value == null
                            ? null
                            : Values.toPostgres(
                                    parameter, parameter.type().isBytes() ? Values.unescapeBytes(value) : value));
        }
        List<Column> columns = command.kind() == Command.Kind.DML ? List.of() : description.columns();
        postgres.prepare(translation.sql(), description.textParameters());
        cancellation.check();
        long count = postgres.execute(converted, replies.binaryColumns(columns), row -> {
            // PostgreSQL may have finished long before a slow reader asks to cancel.
            cancellation.check();
            replies.row(columns, row);
        });
        if (command.kind() == Command.Kind.DML && count > 0) {
            postgres.run(Containers.count(command.target(), command.verb()));
        }
        return count;
    }

    /** DDL commits the transaction, or rolls it back by failing. TRUNCATE commits either way. */
    private void define(Command command) throws IOException {
        Translation translation = translate(command);
        if (command.verb().equals("TRUNCATE")) {
            transaction.commit();
        }
        try {
            write(translation, true);
        } catch (SqlError e) {
            throw e.state.equals("42601") ? e : e.withSeverity(Severity.ROLLBACK);
        }
    }

    private void write(Translation translation, boolean commits) throws IOException {
        String script = String.join("; ", translation.before()) + "; " + translation.sql();
        transaction.write(() -> cancellation.during(() -> postgres.rows(script)), commits);
    }

    private void copy(CopyOptions options) throws IOException {
        List<Column> columns = transaction.read(() -> describer.columnsOf(options.table, options.columns));
        CopyTarget target = new CopyTarget(postgres, cancellation, options, columns);
        boolean commits = !options.noCommit && !transaction.read(target::isTemporary);
        replies.columns(List.of(Column.count("Rows Loaded")));
        replies.count(transaction.write(() -> Copy.receive(client, options, target), commits));
    }

    private void set(Command command) throws IOException {
        Cursor in = command.cursor();
        if (in.skip("SET", "SESSION", "AUTOCOMMIT")) {
            setAutoCommit(Settings.value(in).next().upper().matches("'?ON'?"));
        } else {
            transaction.set(Settings.set(command));
        }
    }

    void setAutoCommit(boolean on) throws IOException {
        transaction.setAutoCommit(on);
        replies.status("auto_commit", on ? "on" : "off");
    }
}
