package io.github.camelvertica.testkit.vertica;

import io.github.camelvertica.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;

/**
 * What the committed statements on a table have left for Vertica's mergeout. An INSERT or COPY leaves a container of
 * rows, a DELETE a delete vector, and an UPDATE or MERGE one of each. A statement that changes no row leaves nothing.
 */
public record Containers(int rows, int deleteVectors) {
    /** A statement fails if its transaction has made this many of either kind for the table. */
    public static final int LIMIT = 1024;

    /** @param table the name of one of the test's tables on a stand-in, in lower case */
    public static Containers of(TestDatabase database, String table) throws SQLException {
        try (Postgres postgres = Backing.connect()) {
            List<String> counts = postgres.rows("SELECT count(*) FILTER (WHERE adds), count(*) FILTER (WHERE deletes)"
                            + " FROM stand_in.writes WHERE target = " + Names.literal(database.schema() + "." + table)
                            + "::regclass")
                    .get(0);
            return new Containers(Integer.parseInt(counts.get(0)), Integer.parseInt(counts.get(1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The SQL that counts a statement which has changed rows, and fails at the limit. */
    static String count(List<Token> table, String verb) {
        return "SELECT stand_in.record_write(%s, %s, %s)"
                .formatted(
                        Names.literal(Expressions.render(table)),
                        !verb.equals("DELETE"),
                        !verb.equals("INSERT") && !verb.equals("COPY"));
    }
}
