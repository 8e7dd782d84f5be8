package io.github.camelvertica.select.internal;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A select as one database runs it. */
record SelectPlan(Select select, TypedSql sql, List<Placeholder> placeholders) {
    /** Holds the plan that equal endpoints share. */
    record Shared(CachedMetadata<SelectPlan> plan) {
        public Shared(Select select) {
            this(new CachedMetadata<>(session -> describe(select, session)));
        }
    }

    private static SelectPlan describe(Select select, Session session) throws SQLException {
        SqlTemplate template = new SqlTemplate(select.text(session.dialect().lexicon()));
        List<Placeholder> placeholders = Stream.concat(
                        template.slots().stream().map(Slot::placeholder),
                        Stream.of(select.limit(), select.offset())
                                .flatMap(count -> Stream.ofNullable(count.placeholder())))
                .toList();
        return new SelectPlan(select, TypedSql.describe(template, Value::toCompare, session), placeholders);
    }

    BoundSql statementFor(Document document, boolean missingAsNull, Session session) {
        return sql.write(sql.arguments(document, missingAsNull), session.sql())
                .text(select.paging(document, missingAsNull, session.dialect()));
    }
}
