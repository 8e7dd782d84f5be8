package io.github.camelvertica.select.internal;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.step.Failures;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.step.QueryProducer;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.select.SelectEndpoint;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Runs the select for each document of the body. */
public final class SelectProducer extends QueryProducer {
    private static final int LARGE = 2_000;

    private final SelectEndpoint endpoint;
    private final Select select;
    private SelectPlan.Shared shared;

    /** Only a guess at the next result, so threads may race for it. */
    private boolean lastWasLarge;

    public SelectProducer(SelectEndpoint endpoint, Select select) {
        super(endpoint, null);
        this.endpoint = endpoint;
        this.select = select;
        lastWasLarge = select.takesWholeTable();
        shared = new SelectPlan.Shared(select);
    }

    @Override
    protected void begin(Database database) {
        shared = endpoint.shared(select, SelectPlan.Shared.class, () -> new SelectPlan.Shared(select));
    }

    @Override
    protected boolean process(Exchange exchange, Database database, AsyncCallback later) {
        SelectPlan plan = shared.plan().get(database);
        if (endpoint.streams()) {
            stream(
                    exchange,
                    database,
                    plan.placeholders(),
                    (document, session) -> session.stream(plan.statementFor(document, missingAsNull(), session)));
        } else {
            selectAll(exchange, database, plan);
        }
        return true;
    }

    private void selectAll(Exchange exchange, Database database, SelectPlan plan) {
        // Read before a connection is taken: the body may be a stream that holds one, and a retry needs it again.
        List<Document> inputs;
        boolean many;
        try (Documents documents = read(new MessageEnvelope(exchange.getMessage()), plan.placeholders())) {
            many = documents.isMany();
            inputs = documents.toList();
        }
        List<@Nullable Object> outputs = new ArrayList<>();
        Failures failures = failures(exchange, many);
        long rowCount = 0;
        for (Document document : inputs) {
            try {
                Map<?, ?> input = document.fields();
                List<Row> rows = query(plan, document, database);
                shape.addOutputs(input, rows, outputs);
                rowCount += rows.size();
            } catch (StepException e) {
                if (!Blame.isDocuments(e) || exchange.isRollbackOnly()) {
                    throw e;
                }
                failures.add(document, e);
            }
        }
        failures.settle();
        if (many && new MessageEnvelope(exchange.getMessage()).isSingleUse()) {
            // Reading has used the body up, and with outputHeader later steps still expect it.
            exchange.getMessage()
                    .setBody(inputs.stream().map(Document::source).collect(Collectors.toCollection(ArrayList::new)));
        }
        deliver(exchange, outputs, many);
        setCounts(exchange.getMessage(), rowCount, -1);
    }

    /** Reading in pieces halves the memory of a large result, but may cost a small one a transaction. */
    private List<Row> query(SelectPlan plan, Document document, Database database) {
        boolean large = lastWasLarge;
        List<Row> rows = database.run(large ? Intent.STREAM : Intent.SINGLE, session -> {
            BoundSql sql = plan.statementFor(document, missingAsNull(), session);
            try (Execution execution = large ? session.bulkQuery(sql) : session.query(sql)) {
                return execution.allRows();
            }
        });
        lastWasLarge = rows.size() > LARGE;
        return rows;
    }

    @Override
    protected Columns validate(Session session) throws SQLException {
        Columns columns = shared.plan().get(session).sql().columns(session);
        Execution.checkLabels(columns);
        return columns;
    }

    @Override
    protected Set<String> names(Lexicon lexicon) {
        return select.text(lexicon).names();
    }

    @Override
    protected void reconsider(Throwable failure) {
        shared.plan().invalidate();
    }
}
