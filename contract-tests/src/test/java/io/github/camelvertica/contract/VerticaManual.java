package io.github.camelvertica.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pages of Vertica's manual that allow what we send it, by their titles, which outlast their addresses. */
final class VerticaManual {
    private record Entry(Pattern sql, String page) {
        Entry(String sql, String page) {
            this(Pattern.compile(sql, Pattern.CASE_INSENSITIVE), page);
        }

        boolean isIn(String statement) {
            return sql.matcher(statement.strip()).find();
        }
    }

    private static final List<Entry> STATEMENTS = List.of(
            new Entry("^SELECT ", "SELECT"),
            new Entry("^INSERT ", "INSERT"),
            new Entry("^UPDATE ", "UPDATE"),
            new Entry("^DELETE ", "DELETE"),
            new Entry("^MERGE ", "MERGE"),
            new Entry("^COPY ", "COPY"),
            new Entry("^CREATE TABLE ", "CREATE TABLE"),
            new Entry("^CREATE LOCAL TEMPORARY TABLE ", "CREATE TEMPORARY TABLE"),
            new Entry("^ALTER TABLE ", "ALTER TABLE"),
            new Entry("^LOCK TABLE ", "LOCK TABLE"),
            new Entry("^SHOW ", "SHOW"),
            new Entry("^COMMIT", "COMMIT"));

    private static final List<Entry> PARTS = List.of(
            new Entry("/\\*\\+LABEL", "LABEL"),
            new Entry(" IN \\(", "IN"),
            new Entry(" UNION ALL ", "UNION clause"),
            new Entry(" LIMIT ", "LIMIT clause"),
            new Entry(" OFFSET ", "OFFSET clause"),
            new Entry(" OVER \\(.*ORDER BY", "Window order clause"),
            new Entry(" NULLS (FIRST|LAST)", "NULL sort order"),
            new Entry("\\) ENABLED", "Levels of constraint enforcement"),
            new Entry("^MERGE .* SET \"id\" = ", "MERGE optimization"),
            new Entry("v_catalog\\.columns", "COLUMNS"),
            new Entry("v_catalog\\.constraint_columns", "CONSTRAINT_COLUMNS"),
            new Entry("GET_CURRENT_EPOCH", "GET_CURRENT_EPOCH"),
            new Entry("\\bepoch\\b", "Epochs"));

    private VerticaManual() {}

    /** As SQL comments. A new kind of statement fails here until someone has found its page. */
    static String pagesFor(List<String> statements) {
        assertThat(statements)
                .allMatch(sql -> STATEMENTS.stream().anyMatch(kind -> kind.isIn(sql)), "has a page in VerticaManual");
        return Stream.concat(STATEMENTS.stream(), PARTS.stream())
                .filter(entry -> statements.stream().anyMatch(entry::isIn))
                .map(entry -> "--   " + entry.page() + "\n")
                .collect(joining("", "--\n-- These pages of Vertica's manual, at docs.vertica.com, allow them:\n", ""));
    }
}
