package io.github.camelvertica.internal.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Random rows come back from PostgreSQL as they went in, wherever the buffer grows and the chunks end. */
@OnDatabase(Engine.POSTGRESQL)
class CopyTextTest {
    private static final CopyText.Format FORMAT =
            new CopyText.Format('\t', '\\', CopyText.Format.escaping("\t\n\r\\", "tnr\\"), "\\N", false);
    private static final List<String> PIECES = List.of("\\", "\t", "\n", "\r", "\\N", "\\.", "a", "é", "😀", "\u007f");

    private final Random random = new Random(1);

    private String text() {
        String piece = PIECES.get(random.nextInt(PIECES.size()));
        return piece.repeat(random.nextInt(1 << random.nextInt(13))) + (random.nextBoolean() ? "" : text());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4_096, 1 << 20})
    void rowsComeBack(int chunkBytes, TestDatabase db) throws SQLException {
        db.execute("CREATE TABLE t (id INT8, n INT8, s TEXT)");
        List<List<Object>> rows = new ArrayList<>();
        for (long id = 0; id < 500; id++) {
            Long number = random.nextInt(8) == 0 ? null : random.nextLong() >> random.nextInt(Long.SIZE);
            rows.add(Arrays.asList(id, number, random.nextInt(8) == 0 ? null : text()));
        }

        try (Connection connection = db.connect()) {
            CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY t FROM STDIN");
            new CopyText(
                            FORMAT,
                            (column, value) -> ValueText.of(value),
                            chunkBytes,
                            (bytes, length) -> copy.writeToCopy(bytes, 0, length))
                    .write(sink -> {
                        for (List<Object> row : rows) {
                            sink.accept(row.toArray());
                        }
                    });
            copy.endCopy();
        }

        assertThat(db.rows("SELECT * FROM t ORDER BY id")).isEqualTo(rows);
    }
}
