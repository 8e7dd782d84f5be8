package io.github.camelvertica.select.internal;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.ResultShape;
import io.github.camelvertica.internal.step.ResultWriter;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.select.internal.follow.Follower;
import io.github.camelvertica.select.internal.follow.Following;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a consumer's query, and puts the rows on an exchange. */
public final class PollOperation implements Operation {
    private final Select select;
    private final ResultWriter results;
    private final @Nullable Follower follower;

    /** The rows of one poll. */
    static final class Rows {
        private volatile @Nullable Execution execution;

        boolean any() {
            return execution != null && execution.hasGivenRows();
        }

        boolean areReadToTheirEnd() {
            return execution != null && execution.isExhausted();
        }
    }

    PollOperation(Step step, Select select, ResultShape shape, @Nullable Following following) {
        this.select = select;
        results = new ResultWriter(shape);
        follower = following == null ? null : following.start(select.table(), this::where, step.database());
    }

    /** Null without a checkpoint. */
    @Nullable
    Follower follower() {
        return follower;
    }

    @Override
    public void run(StepExchange call) {
        read(call, null);
    }

    /** @param range a further condition; null for none */
    Rows read(StepExchange call, @Nullable BoundSql range) {
        Rows rows = new Rows();
        if (results.shape().streams()) {
            results.stream(
                    call, List.of(), (document, session) -> rows.execution = session.stream(query(range, session)));
            return rows;
        }
        call.read(Body.Use.UNREAD);
        List<Row> all = call.database().run(Intent.STREAM, session -> {
            try (Execution execution = session.bulkQuery(query(range, session))) {
                rows.execution = execution;
                return execution.allRows();
            }
        });
        List<@Nullable Object> outputs = new ArrayList<>();
        results.shape().addOutputs(Map.of(), all, outputs);
        results.rows(call, outputs, requireNonNull(rows.execution).columns());
        ResultWriter.counts(call, all.size(), -1);
        return rows;
    }

    private BoundSql query(@Nullable BoundSql range, Session session) {
        Lexicon lexicon = session.dialect().lexicon();
        BoundSql sql = session.sql().text(text(SqlText.scan(select.unordered(lexicon), lexicon)));
        if (range != null) {
            sql.text(select.where() == null ? " WHERE " : " AND ").append(range);
        }
        return sql.text(text(SqlText.scan(select.order(lexicon), lexicon)))
                .text(select.paging(select.limit().fixed(), select.offset().fixed(), session.dialect()));
    }

    private @Nullable String where(Lexicon lexicon) {
        SqlSource where = select.where();
        return where == null ? null : "(" + text(where.clause(lexicon)) + ")";
    }

    private static String text(SqlText sql) {
        return new SqlTemplate(sql).with(slot -> {
            throw hasPlaceholder();
        });
    }

    private static IllegalArgumentException hasPlaceholder() {
        return new IllegalArgumentException(
                "An option has a placeholder, but a consumer has no message to fill it from.");
    }

    /** @throws IllegalArgumentException if a consumer cannot run this query */
    public static void check(Select select, boolean withCheckpoint) {
        if (select.sortOrder() != null
                || select.limit().placeholder() != null
                || select.offset().placeholder() != null) {
            throw hasPlaceholder();
        } else if (withCheckpoint
                && (select.single()
                        || select.limit().fixed() != null
                        || select.offset().fixed() != null)) {
            throw new IllegalArgumentException(
                    "With a checkpoint, limit, offset and SelectOne would skip rows. Set chunkSize to take them in parts.");
        }
        select.outputs().checkWithAnyDialect(lexicon -> text(select.text(lexicon)));
    }

    @Override
    public Columns validate(Session session) throws SQLException {
        Columns columns = session.columnsOf(query(null, session).sql());
        Execution.checkLabels(columns);
        if (follower != null) {
            follower.check(session);
        }
        return columns;
    }

    @Override
    public Set<String> names(Lexicon lexicon) {
        return select.text(lexicon).names();
    }

    @Override
    public List<CachedMetadata<?>> metadata() {
        return List.of();
    }
}
