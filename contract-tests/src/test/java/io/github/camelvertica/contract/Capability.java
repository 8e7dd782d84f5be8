package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.spi.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows of the capability table in the manual. Contracts take their word from that table, and {@link
 * CapabilityContract} holds each claim in it to the database.
 */
enum Capability {
    TRANSACTIONS("Transactions"),
    SAVEPOINTS("Savepoints"),
    TRANSACTIONAL_DDL("`CREATE TABLE` rolls back"),
    PARAMETER_TYPES("Reports the types of parameters"),
    ENFORCED_KEYS("Can enforce a primary key"),
    INLINE_CHECKS("`CHECK` in `CREATE TABLE`"),
    TEXT_LENGTHS("Enforces the length of a `VARCHAR`"),
    TRAILING_BLANKS("Trailing blanks count in a `VARCHAR`"),
    TEXT_KEYS_IN_BATCHES("Pads `CHAR` to match a table of text keys"),
    DOTTED_NAMES("A dot in a table's name"),
    UUID_COLUMNS("`UUID` columns"),
    TIME_COLUMNS("`TIME` columns"),
    INTERVAL_COLUMNS("Plain `INTERVAL` columns");

    private static final Path MANUAL = manual();

    private final String row;

    Capability(String row) {
        this.row = row;
    }

    boolean isClaimedFor(Dialect dialect) {
        String claim = cell(row, dialect);
        assertThat(claim).as(row).isIn("yes", "no");
        return claim.equals("yes");
    }

    /** What a column of this type takes, if not every database has it. */
    static Optional<Capability> ofType(String type) {
        return Stream.of(UUID_COLUMNS, TIME_COLUMNS, INTERVAL_COLUMNS)
                .filter(capability -> capability.name().equals(type + "_COLUMNS"))
                .findFirst();
    }

    static String cell(String row, Dialect dialect) {
        return cells(row).get(cells("Capability").indexOf(dialect.name()));
    }

    private static List<String> cells(String row) {
        try (Stream<String> lines = Files.lines(MANUAL)) {
            return lines.filter(line -> line.startsWith("| " + row + " |"))
                    .map(line -> List.of(line.split("\\s*\\|\\s*", -1)))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(MANUAL + " has no row " + row));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Found from the working directory up, because other modules run this suite too. */
    private static Path manual() {
        Path folder = Path.of("").toAbsolutePath();
        while (!Files.exists(folder.resolve("docs/databases.md"))) {
            folder = folder.getParent();
        }
        return folder.resolve("docs/databases.md");
    }
}
