package io.github.camelvertica.internal.checkpoint;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of the checkpoint table, and so its stored format. Whoever changes them changes {@link Checkpoint#FORMAT}. */
record CheckpointSql(Checkpoint checkpoint, TableName name, Dialect dialect) {
    private static final SqlType TEXT = SqlType.sized(Kind.TEXT, "", Checkpoint.MAX_TEXT_BYTES, 0);

    String table() {
        return name.sql(dialect.lexicon());
    }

    String create() {
        String text = " VARCHAR(" + Checkpoint.MAX_TEXT_BYTES + ") NOT NULL";
        return dialect.tables()
                .createTable(
                        table(),
                        List.of(
                                "checkpoint_name VARCHAR(" + Checkpoint.MAX_NAME_BYTES + ") NOT NULL",
                                "checkpoint_key" + text,
                                "last_position" + text,
                                "tracks" + text,
                                "format_version INTEGER NOT NULL",
                                "write_id VARCHAR(36)",
                                "updated_at TIMESTAMP WITH TIME ZONE"),
                        List.of("checkpoint_name", "checkpoint_key"));
    }

    /** @param keys null for all */
    BoundSql select(@Nullable List<String> keys) {
        BoundSql sql = ofCheckpoint(
                sql("SELECT checkpoint_key, last_position, write_id, format_version, tracks FROM " + table()));
        if (keys != null) {
            for (int i = 0; i < keys.size(); i++) {
                sql.text(i == 0 ? " AND checkpoint_key IN (" : ", ").value(text(keys.get(i)));
            }
            sql.text(")");
        }
        return sql;
    }

    /** Changes a row for each move whose key still has the position that it moves from. */
    BoundSql update(List<Move> moves, String writeId) {
        BoundSql sql = sql("UPDATE " + table() + " SET last_position = CASE checkpoint_key");
        moves.forEach(move ->
                sql.text(" WHEN ").value(text(move.key())).text(" THEN ").typedValue(text(move.to())));
        sql.text(" END, write_id = ")
                .value(text(writeId))
                .text(", updated_at = ")
                .typedValue(now());
        ofCheckpoint(sql).text(" AND format_version = " + Checkpoint.FORMAT);
        for (int i = 0; i < moves.size(); i++) {
            sql.text(i == 0 ? " AND (" : " OR ")
                    .text("checkpoint_key = ")
                    .value(text(moves.get(i).key()))
                    .text(" AND last_position = ")
                    .value(text(requireNonNull(moves.get(i).from())));
        }
        return sql.text(")");
    }

    /** Adds a row for each move whose key still has none. */
    BoundSql insert(List<Move> moves, String writeId) {
        BoundSql sql = sql(
                "INSERT INTO " + table()
                        + " (checkpoint_name, checkpoint_key, last_position, tracks, format_version, write_id, updated_at) SELECT ");
        sql.typedValue(text(checkpoint.name()))
                .text(", moved.k, moved.p, ")
                .typedValue(text(checkpoint.tracks()))
                .text(", " + Checkpoint.FORMAT + ", ")
                .typedValue(text(writeId))
                .text(", ")
                .typedValue(now())
                .text(" FROM (");
        dialect.keyTable()
                .write(
                        List.of("k", "p", "n"),
                        moves.stream()
                                .map(move -> List.of(text(move.key()), text(move.to())))
                                .toList(),
                        sql);
        return ofCheckpoint(sql.text(") moved WHERE NOT EXISTS (SELECT 1 FROM " + table()))
                .text(" AND checkpoint_key = moved.k)");
    }

    private BoundSql ofCheckpoint(BoundSql sql) {
        return sql.text(" WHERE checkpoint_name = ").value(text(checkpoint.name()));
    }

    private BoundSql sql(String start) {
        return new BoundSql(dialect).text(start);
    }

    private static Value text(String text) {
        return new Value(TEXT, text);
    }

    private static Value now() {
        return Value.convert(SqlType.ANY, OffsetDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS));
    }
}
