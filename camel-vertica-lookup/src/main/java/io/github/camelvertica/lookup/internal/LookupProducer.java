package io.github.camelvertica.lookup.internal;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.step.Failures;
import io.github.camelvertica.internal.step.Merge;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.step.VerticaProducer;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.lookup.LookupEndpoint;
import io.github.camelvertica.lookup.internal.cache.Prefetched;
import io.github.camelvertica.lookup.internal.plan.Lookup;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.api.management.ManagedOperation;
import org.apache.camel.api.management.ManagedResource;
import org.jspecify.annotations.Nullable;

/** Enriches one document or many, or prefetches for them. It is public only so that JMX can call it. */
@ManagedResource(description = "A lookup step")
public final class LookupProducer extends VerticaProducer {
    private final LookupEndpoint endpoint;
    private final Lookup lookup;
    private final Merge merge;
    private final Enrichment enrichment;
    private volatile @Nullable LookupEngine engine;

    /** A document with its question, or else with the answer that it has without asking. */
    private record Asking(Document document, @Nullable LookupKey question, LookupResult known) {}

    public LookupProducer(LookupEndpoint endpoint, Lookup lookup, Merge merge) {
        super(endpoint, endpoint.getRejectUri());
        this.endpoint = endpoint;
        this.lookup = lookup;
        this.merge = merge;
        enrichment = new Enrichment(lookup, endpoint.getOnMiss(), endpoint.getDefaults(), merge);
    }

    @Override
    protected void begin(Database database) {
        engine = new LookupEngine(endpoint, lookup, database);
    }

    /** For a table that something other than these endpoints has written to. */
    @ManagedOperation(description = "Clears what every lookup has cached, preloaded or prefetched of this table")
    public void clearCache() {
        TableChanges.of(endpoint.dataSource()).record(Set.of(lookup.table().key()));
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        LookupEngine started = engine;
        if (started != null) {
            started.stop();
        }
    }

    @Override
    protected boolean process(Exchange exchange, Database database, AsyncCallback later) {
        LookupPlan plan = engine().plan(database);
        MessageEnvelope envelope = new MessageEnvelope(exchange.getMessage());
        List<Asking> all = new ArrayList<>(1);
        boolean many;
        try (Documents documents =
                endpoint.isPrefetch() ? Documents.orNone(envelope) : envelope.documents(plan.placeholders)) {
            many = documents.isMany();
            documents.forEachRemaining(document -> all.add(asking(document, plan)));
        }
        if (endpoint.isPrefetch()) {
            prefetch(all, plan, exchange, database);
        } else if (many) {
            enrichMany(all, plan, exchange, database);
        } else {
            return enrichOne(all.get(0), plan, exchange, database, later);
        }
        return true;
    }

    private Asking asking(Document document, LookupPlan plan) {
        try {
            return new Asking(document, plan.questionOf(document, missingAsNull()), LookupResult.MISS);
        } catch (DocumentException e) {
            return new Asking(document, null, LookupResult.failed(e));
        }
    }

    private Map<LookupKey, LookupResult> answers(List<Asking> all, LookupPlan plan, Database database) {
        Map<LookupKey, LookupResult> answers = new HashMap<>(all.size() * 4 / 3 + 1);
        List<LookupKey> distinct = new ArrayList<>(all.size());
        for (Asking asking : all) {
            // Each stand-in is replaced below, or the call throws.
            if (asking.question() != null && answers.putIfAbsent(asking.question(), LookupResult.MISS) == null) {
                distinct.add(asking.question());
            }
        }
        engine().answer(distinct, plan, database, answers::put);
        return answers;
    }

    private void prefetch(List<Asking> all, LookupPlan plan, Exchange exchange, Database database) {
        long version = plan.version.getAsLong();
        engine().leave(new Prefetched(plan, version, answers(all, plan, database)), exchange);
        List<@Nullable Object> body = new ArrayList<>(all.size());
        for (Asking asking : all) {
            Object document = Outputs.asItCame(asking.document());
            // The splitter skips a null without a word. As JSON text it reaches the lookup, and fails there.
            body.add(document == null ? "null" : document);
        }
        exchange.getMessage().setBody(body);
    }

    private void enrichMany(List<Asking> all, LookupPlan plan, Exchange exchange, Database database) {
        Map<LookupKey, LookupResult> answers = answers(all, plan, database);
        Failures failures = failures(exchange, true);
        Outputs outputs = new Outputs(merge, enrichment.givesLists());
        long rows = 0;
        for (Asking asking : all) {
            LookupResult answer =
                    asking.question() == null ? asking.known() : requireNonNull(answers.get(asking.question()));
            if (enrichment.drops(answer)) {
                continue;
            }
            try {
                outputs.add(asking.document(), enrichment.resultOf(asking.document(), answer, plan));
                rows += answer.rows().size();
            } catch (StepException e) {
                failures.add(asking.document(), e);
            }
        }
        failures.settle();
        outputs.deliver(exchange.getMessage(), all.size());
        setCounts(exchange.getMessage(), rows, -1);
    }

    private boolean enrichOne(
            Asking asking, LookupPlan plan, Exchange exchange, Database database, AsyncCallback later) {
        LookupResult now = engine().answerOne(asking.question(), asking.known(), plan, exchange, database, pending -> {
            try {
                deliverOne(asking.document(), LookupResult.await(pending), plan, exchange);
            } catch (RuntimeException | Error e) {
                fail(exchange, e);
            }
            later.done(false);
        });
        if (now != null) {
            deliverOne(asking.document(), now, plan, exchange);
        }
        return now != null;
    }

    private void deliverOne(Document document, LookupResult answer, LookupPlan plan, Exchange exchange) {
        if (enrichment.drops(answer)) {
            exchange.setRouteStop(true);
            return;
        }
        try {
            deliver(exchange.getMessage(), merge, enrichment.resultOf(document, answer, plan));
            setCounts(exchange.getMessage(), answer.rows().size(), -1);
        } catch (StepException e) {
            Failures failures = failures(exchange, false);
            failures.add(document, e);
            failures.settle();
        }
    }

    @Override
    protected Columns validate(Session session) throws SQLException {
        LookupPlan plan = engine().plan().get(session);
        plan.validate(session);
        return enrichment.missRow(plan.columns).columns();
    }

    @Override
    protected Set<String> names(Lexicon lexicon) {
        return lookup.names(lexicon);
    }

    @Override
    protected void reconsider(Throwable failure) {
        LookupEngine started = engine;
        if (started != null) {
            started.plan().invalidate();
        }
    }

    private LookupEngine engine() {
        return requireNonNull(engine);
    }
}
