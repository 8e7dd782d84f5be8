package io.github.camelvertica.select.internal;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.ControlRun;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A select as one database runs it. */
final class SelectPlan {
    private final Select select;
    private final TypedSql sql;
    private final List<Placeholder> placeholders;
    private final Columns sortable;
    private final ControlRun control;

    /** Holds the plan that equal endpoints share. */
    record Shared(CachedMetadata<SelectPlan> plan) {
        Shared(Select select) {
            this(new CachedMetadata<>(session -> new SelectPlan(select, session)));
        }
    }

    private SelectPlan(Select select, Session session) throws SQLException {
        this.select = select;
        SqlTemplate template = new SqlTemplate(select.text(session.dialect().lexicon()));
        SortOrder order = select.sortOrder();
        placeholders = Stream.concat(
                        template.slots().stream().map(Slot::placeholder),
                        Stream.of(
                                        select.limit().placeholder(),
                                        select.offset().placeholder(),
                                        order == null ? null : order.placeholder())
                                .filter(Objects::nonNull))
                .toList();
        sql = TypedSql.describe(template, Value::toCompare, session);
        sortable = order == null ? Columns.NONE : sql.columns(session);
        control = new ControlRun(
                sql.withNulls(session.dialect()) + session.dialect().paging(1L, 0));
    }

    TypedSql sql() {
        return sql;
    }

    List<Placeholder> placeholders() {
        return placeholders;
    }

    ControlRun control() {
        return control;
    }

    BoundSql statementFor(Document document, boolean missingAsNull, Session session) {
        SortOrder order = select.sortOrder();
        return sql.write(sql.arguments(document, missingAsNull), session.sql())
                .text(order == null ? "" : order.sqlFor(document, missingAsNull, sortable))
                .text(select.paging(document, missingAsNull, session.dialect()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SelectPlan that && sql.equals(that.sql) && sortable.equals(that.sortable);
    }

    @Override
    public int hashCode() {
        return sql.hashCode();
    }
}
