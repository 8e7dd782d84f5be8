package io.github.camelvertica.select;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.document.Document;
import io.github.camelvertica.jdbc.Described;
import io.github.camelvertica.jdbc.Session;
import io.github.camelvertica.jdbc.TypedSql;
import io.github.camelvertica.sql.Placeholder;
import io.github.camelvertica.sql.Slot;
import io.github.camelvertica.sql.SqlTemplate;
import io.github.camelvertica.value.Value;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A select as one database runs it. */
record SelectPlan(Select select, TypedSql sql, List<Placeholder> placeholders) {
    /** Holds the plan that equal endpoints share. */
    record Shared(Described<SelectPlan> plan) {
        Shared(Select select) {
            this(new Described<>(session -> describe(select, session)));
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
                .text(select.paging(document, missingAsNull));
    }
}
