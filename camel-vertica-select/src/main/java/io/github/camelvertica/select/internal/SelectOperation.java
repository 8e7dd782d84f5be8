package io.github.camelvertica.select.internal;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.ResultWriter;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.select.SelectEndpoint;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the select for each document of the body. */
public final class SelectOperation implements Operation {
    private static final int LARGE = 2_000;

    private final Select select;
    private final SelectPlan.Shared shared;
    private final ResultWriter results;

    /** Only a guess at the next result, so threads may race for it. */
    private boolean lastWasLarge;

    private record Selected(List<@Nullable Object> outputs, long rows, Columns columns) {}

    private record Found(List<Row> rows, Columns columns) {}

    public SelectOperation(SelectEndpoint endpoint, Select select) {
        this.select = select;
        shared = endpoint.shared(select, SelectPlan.Shared.class, () -> new SelectPlan.Shared(select));
        results = new ResultWriter(endpoint.shape());
        lastWasLarge = select.takesWholeTable();
    }

    @Override
    public void run(StepExchange call) {
        SelectPlan plan = shared.plan().get(call.database());
        if (results.shape().streams()) {
            results.stream(call, plan.placeholders(), rowsFor(plan, call));
            return;
        }
        Body body = call.read(results.useOf(call, plan.placeholders()));
        if (results.shape().merge().header() != null) {
            // Later steps still expect it.
            body.keep();
        }
        // Read before a connection is taken: the body may be a stream that holds one, and a retry needs it again.
        List<Document> documents = body.toList();
        Selected selected = call.attempts().make(() -> selectAll(documents, latest(plan, call), call));
        if (!call.isRejected()) {
            results.rows(call, selected.outputs(), selected.columns());
            ResultWriter.counts(call, selected.rows(), -1);
        }
    }

    private ResultWriter.RowSource rowsFor(SelectPlan plan, StepExchange call) {
        return new ResultWriter.RowSource() {
            @Override
            public Execution open(Document document, Session session) throws SQLException {
                return session.stream(latest(plan, call).statementFor(document, call.missingAsNull(), session));
            }

            @Override
            public StatementException confirm(StatementException refusal) {
                return plan.control().confirm(refusal, call.database());
            }
        };
    }

    /** The plan may have been read again for a second attempt. */
    private SelectPlan latest(SelectPlan first, StepExchange call) {
        return Objects.requireNonNullElse(shared.plan().peek(call.database()), first);
    }

    private Selected selectAll(List<Document> documents, SelectPlan plan, StepExchange call) {
        List<@Nullable Object> outputs = new ArrayList<>();
        long rowCount = 0;
        Columns columns = Columns.NONE;
        for (Document document : documents) {
            try {
                Map<?, ?> input = document.fields();
                Found found = query(plan, document, call);
                columns = found.columns();
                results.shape().addOutputs(input, found.rows(), outputs);
                rowCount += found.rows().size();
            } catch (StatementException e) {
                call.failures().add(document, plan.control().confirm(e, call.database()));
            } catch (DocumentException e) {
                call.failures().add(document, e);
            }
        }
        return new Selected(outputs, rowCount, columns);
    }

    /** Reading in pieces halves the memory of a large result, but may cost a small one a transaction. */
    private Found query(SelectPlan plan, Document document, StepExchange call) {
        boolean large = lastWasLarge;
        Found found = call.database().run(large ? Intent.STREAM : Intent.SINGLE, session -> {
            BoundSql sql = plan.statementFor(document, call.missingAsNull(), session);
            try (Execution execution = large ? session.bulkQuery(sql) : session.query(sql)) {
                return new Found(execution.allRows(), execution.columns());
            }
        });
        lastWasLarge = found.rows().size() > LARGE;
        return found;
    }

    @Override
    public Columns validate(Session session) throws SQLException {
        Columns columns = shared.plan().get(session).sql().columns(session);
        Execution.checkLabels(columns);
        return columns;
    }

    @Override
    public Set<String> names(Lexicon lexicon) {
        return select.text(lexicon).names();
    }

    @Override
    public List<CachedMetadata<?>> metadata() {
        return List.of(shared.plan());
    }
}
