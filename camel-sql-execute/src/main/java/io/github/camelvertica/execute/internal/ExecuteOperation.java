package io.github.camelvertica.execute.internal;

import io.github.camelvertica.execute.ExecuteEndpoint;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.ResultWriter;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the script for each document of the body. */
public final class ExecuteOperation implements Operation {
    private final Step step;
    private final ExecuteEndpoint endpoint;
    private final SqlSource source;
    private final Script.Shared shared;
    private final ResultWriter results;
    private volatile @Nullable ScriptWrite write;

    public ExecuteOperation(Step step, ExecuteEndpoint endpoint, SqlSource source) {
        this.step = step;
        this.endpoint = endpoint;
        this.source = source;
        shared = endpoint.shared(source, Script.Shared.class, () -> new Script.Shared(source));
        results = new ResultWriter(endpoint.shape());
    }

    @Override
    public void run(StepExchange call) {
        ScriptWrite write = writeFor(call.database());
        Script script = write.script();
        if (call.database().isJoined()) {
            refuseIfItHarmsTheTransaction(script, call.database().dialect());
        }
        ScriptStatement only = script.only();
        if (endpoint.streams()
                && !step.hasCheckpoint()
                && !call.failures().areRejected()
                && only != null
                && only.isQuery()
                && !script.cleanup().isNeeded()
                && !endpoint.isUseResultQuery()) {
            results.stream(call, script.placeholders(), (document, session) -> {
                TypedSql sql = only.typed(session);
                return session.stream(sql.write(sql.arguments(document, call.missingAsNull()), session.sql()));
            });
        } else {
            write.run(call);
        }
    }

    @Override
    public @Nullable Pending begin(StepExchange call) {
        return writeFor(call.database()).begin(call);
    }

    private static void refuseIfItHarmsTheTransaction(Script script, Dialect dialect) {
        if (script.commits()) {
            throw new StatementException(
                    "A statement would commit the route's transaction, as DDL does on " + dialect.name() + ".",
                    "Run it outside transacted().");
        } else if (script.cleanup().costsConnection()) {
            throw new StatementException(
                    "A statement would leave a setting or the like on the route's connection, for its later users.",
                    "Use SET LOCAL where the database has it, or run the script outside transacted().");
        }
    }

    private ScriptWrite writeFor(Database database) {
        ScriptWrite known = write;
        return known != null ? known : writeFor(database.dialect());
    }

    private synchronized ScriptWrite writeFor(Dialect dialect) {
        if (write == null) {
            write = new ScriptWrite(step, shared.script(dialect), dialect, results, endpoint.isUseResultQuery());
        }
        return write;
    }

    @Override
    public boolean cancelsOnStop() {
        return endpoint.getQueuedQueries().equals("cancel");
    }

    @Override
    public void stop() {
        ScriptWrite known = write;
        if (known != null) {
            known.stop();
        }
    }

    @Override
    public Columns validate(Session session) throws SQLException {
        return shared.script(session.dialect()).validate(session);
    }

    @Override
    public Set<String> names(Lexicon lexicon) {
        return source.scan(lexicon).names();
    }

    @Override
    public List<? extends CachedMetadata<?>> metadata() {
        ScriptWrite known = write;
        return known == null
                ? List.of()
                : known.script().statements().stream()
                        .map(ScriptStatement::metadata)
                        .toList();
    }
}
