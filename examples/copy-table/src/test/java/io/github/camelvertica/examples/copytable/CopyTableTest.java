package io.github.camelvertica.examples.copytable;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command from PostgreSQL into the Vertica stand-in. */
@OnDatabase(Engine.POSTGRESQL)
class CopyTableTest {
    private final StringWriter output = new StringWriter();
    private TestDatabase source;
    private Path watermark;

    @BeforeEach
    void createUsers(@TempDir Path directory) throws SQLException {
        watermark = directory.resolve("users.watermark");
        source.execute(
                "CREATE TABLE users (id INT, name TEXT, changed TIMESTAMPTZ)",
                "INSERT INTO users VALUES (1, 'Ann', '2024-01-01Z'), (2, 'Bo', '2024-01-02Z'), (3, 'Cy', '2024-01-03Z')");
    }

    private int copy(TestDatabase dest, String options) {
        String arguments = "--source-url " + source.accountUrl() + " --source-table users --dest-url "
                + dest.accountUrl() + " " + options;
        PrintWriter writer = new PrintWriter(output, true);
        return CopyTable.commandLine().setOut(writer).setErr(writer).execute(arguments.split(" ", -1));
    }

    @Test
    void aSecondNightCopiesOnlyWhatHasChanged() throws Exception {
        String nightly = "--strategy merge --primary-key id --incremental-key changed --watermark " + watermark;
        try (TestDatabase dest = Engine.VERTICA_STAND_IN.create()) {
            assertThat(copy(dest, nightly)).as("%s", output).isZero();
            source.execute(
                    "UPDATE users SET name = 'Anna', changed = '2024-01-04Z' WHERE id = 1",
                    "INSERT INTO users VALUES (4, 'Di', '2024-01-03Z')");
            assertThat(copy(dest, nightly)).as("%s", output).isZero();

            assertThat(dest.column("SELECT name FROM users ORDER BY id")).containsExactly("Anna", "Bo", "Cy", "Di");
        }
        assertThat(output.toString().lines()).containsExactly("Copied 3 rows.", "Copied 3 rows.");
        assertThat(watermark).hasContent("2024-01-04T00:00Z");
    }

    @Test
    void aFailedCopySaysWhyAndMovesNoWatermark() throws Exception {
        try (TestDatabase dest = Engine.DUCKDB.create()) {
            dest.execute("CREATE TABLE people (id INT)");

            assertThat(copy(dest, "--strategy merge")).isOne();
            assertThat(copy(dest, "--strategy replace --incremental-key id --watermark " + watermark))
                    .isEqualTo(2);
            assertThat(copy(
                            dest,
                            "--dest-table people --strategy append --incremental-key id --watermark " + watermark))
                    .isOne();
        }
        assertThat(output.toString()).contains("needs a primaryKey", "keeps the older rows", "'name' has no column");
        assertThat(watermark).doesNotExist();
    }
}
