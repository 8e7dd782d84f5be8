package io.github.camelvertica.lookup.internal;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.batch.Outcome;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.step.Merge;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.ResultWriter;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.lookup.LookupEndpoint;
import io.github.camelvertica.lookup.internal.plan.Lookup;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Enriches one document or many, or prefetches for them. */
public final class LookupOperation implements Operation {
    private final KeyResolver resolver;
    private final Lookup lookup;
    private final boolean prefetch;
    private final Merge merge;
    private final Enrichment enrichment;

    /** A document with its key, or else with the result that it has without asking. */
    private record Keyed(Document document, @Nullable LookupKey key, LookupResult known) {}

    public LookupOperation(KeyResolver resolver, LookupEndpoint endpoint, Lookup lookup, Merge merge) {
        this.resolver = resolver;
        this.lookup = lookup;
        this.merge = merge;
        prefetch = endpoint.isPrefetch();
        enrichment = new Enrichment(lookup, endpoint.getOnMiss(), endpoint.getDefaults(), merge, endpoint.mapping());
    }

    @Override
    public void run(StepExchange call) {
        LookupPlan plan = anyPlan(call);
        Body body = read(call, plan);
        if (prefetch) {
            prefetch(body.toList(), call, plan);
        } else if (body.isMany()) {
            List<Document> documents = body.toList();
            call.attempts()
                    .make(() -> enrichMany(documents, call, freshPlan(call, plan)))
                    .deliver(call, documents.size());
        } else {
            call.attempts().make(() -> enrichOne(call, plan));
        }
    }

    @Override
    public @Nullable Pending begin(StepExchange call) {
        LookupPlan any = anyPlan(call);
        if (prefetch
                || !resolver.gathers(any, call.database())
                || read(call, any).isMany()) {
            return null;
        }
        long version = any.version.getAsLong();
        Document document = requireNonNull(call.body().first());
        LookupResult known = find(keyed(document, any, call), any, call);
        LookupPlan plan = known == null ? freshPlan(call, any) : any;
        Keyed keyed = known == null ? keyed(document, plan, call) : new Keyed(document, null, known);
        CompletableFuture<Outcome<LookupResult>> outcome = keyed.key() == null
                ? CompletableFuture.completedFuture(Outcome.of(keyed.known()))
                : resolver.submit(keyed.key(), plan);
        long bytes = call.bytes() + (keyed.key() == null ? 0 : resolver.expectedBytes());
        return new Pending(outcome, bytes, () -> {
            // The exchanges before this one have gone on since it asked, and may have written to the table.
            call.awaitPendingWrites();
            AtomicBoolean usable = new AtomicBoolean(plan.version.getAsLong() == version);
            call.attempts()
                    .make(() -> usable.getAndSet(false)
                            ? deliverOne(document, outcome.join().get(), plan, call)
                            : enrichOne(call, plan));
        });
    }

    /** Of any age, so that a result from memory needs no connection. */
    private LookupPlan anyPlan(StepExchange call) {
        LookupPlan held = resolver.plan().peek(call.database());
        return held != null ? held : resolver.plan().get(call.database());
    }

    /** Behind a data source that is not shared, the plan has just been read for this exchange. */
    private LookupPlan freshPlan(StepExchange call, LookupPlan first) {
        return call.database().options().sharedDataSource() ? resolver.plan().get(call.database()) : first;
    }

    private Body read(StepExchange call, LookupPlan plan) {
        return call.read(
                prefetch
                        ? Body.Use.EACH_OR_NONE
                        : plan.readsBody ? Body.Use.EACH : call.useFor(plan.placeholders, merge.header() == null));
    }

    private static Keyed keyed(Document document, LookupPlan plan, StepExchange call) {
        try {
            return new Keyed(document, plan.keyOf(document, call.missingAsNull()), LookupResult.MISS);
        } catch (DocumentException e) {
            return new Keyed(document, null, LookupResult.failed(e));
        }
    }

    private @Nullable LookupResult find(Keyed keyed, LookupPlan plan, StepExchange call) {
        return keyed.key() == null ? keyed.known() : resolver.find(keyed.key(), plan, call);
    }

    private static List<LookupKey> keysOf(List<Keyed> all) {
        List<LookupKey> keys = new ArrayList<>(all.size());
        for (Keyed keyed : all) {
            if (keyed.key() != null) {
                keys.add(keyed.key());
            }
        }
        return keys;
    }

    private void prefetch(List<Document> documents, StepExchange call, LookupPlan first) {
        call.attempts().make(() -> {
            LookupPlan plan = freshPlan(call, first);
            resolver.prefetch(
                    keysOf(documents.stream()
                            .map(document -> keyed(document, plan, call))
                            .toList()),
                    plan,
                    call);
            return plan;
        });
        List<@Nullable Object> body = new ArrayList<>(documents.size());
        for (Document document : documents) {
            Object source = Outputs.asItCame(document);
            // The splitter skips a null without a word. As JSON text it reaches the lookup, and fails there.
            body.add(source == null ? "null" : source);
        }
        call.message().setBody(body);
    }

    private Outputs enrichMany(List<Document> documents, StepExchange call, LookupPlan plan) {
        List<Keyed> all =
                documents.stream().map(document -> keyed(document, plan, call)).toList();
        Iterator<LookupResult> results =
                resolver.resolveAll(keysOf(all), plan, call.database()).iterator();
        Outputs outputs = new Outputs(merge, enrichment.givesLists());
        for (Keyed keyed : all) {
            LookupResult result = keyed.key() == null ? keyed.known() : results.next();
            try {
                if (!enrichment.drops(result)) {
                    outputs.add(
                            keyed.document(),
                            enrichment.resultOf(keyed.document(), result, plan),
                            result.rows().size());
                }
            } catch (StepException e) {
                call.failures().add(keyed.document(), e);
            }
        }
        return outputs;
    }

    @SuppressWarnings("ReferenceEquality") // A plan that has not changed stays the same object.
    private LookupResult enrichOne(StepExchange call, LookupPlan first) {
        LookupPlan any = Objects.requireNonNullElse(resolver.plan().peek(call.database()), first);
        Keyed keyed = keyed(requireNonNull(call.body().first()), any, call);
        LookupResult found = find(keyed, any, call);
        if (found != null) {
            return deliverOne(keyed.document(), found, any, call);
        }
        LookupPlan plan = freshPlan(call, any);
        keyed = plan == any ? keyed : keyed(keyed.document(), plan, call);
        LookupResult result =
                keyed.key() == null ? keyed.known() : resolver.resolve(keyed.key(), plan, call.database());
        return deliverOne(keyed.document(), result, plan, call);
    }

    private LookupResult deliverOne(Document document, LookupResult result, LookupPlan plan, StepExchange call) {
        if (enrichment.drops(result)) {
            call.stopRoute();
            return result;
        }
        try {
            ResultWriter.put(call, merge, enrichment.resultOf(document, result, plan));
            ResultWriter.counts(call, result.rows().size(), -1);
            if (merge.header() != null) {
                ResultWriter.passOn(call);
            }
        } catch (StepException e) {
            call.failures().add(document, e);
        }
        return result;
    }

    @Override
    public Columns validate(Session session) throws SQLException {
        LookupPlan plan = resolver.plan().get(session);
        plan.validate(session);
        return enrichment.missRow(plan.columns).columns();
    }

    @Override
    public Set<String> names(Lexicon lexicon) {
        return lookup.names(lexicon);
    }

    @Override
    public List<CachedMetadata<?>> metadata() {
        return List.of(resolver.plan());
    }

    @Override
    public void stop() {
        resolver.stop();
    }
}
