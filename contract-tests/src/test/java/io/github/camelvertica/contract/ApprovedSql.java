package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A file of SQL that someone has read and approved. {@code -Dapprove=true} rewrites it, for review as a diff. */
final class ApprovedSql {
    private static final Path DIRECTORY = Path.of("src", "test", "approved");
    private static final String HEADER = """
            -- The statements that each step has the driver execute. They are exact, but for the line breaks.
            -- To accept a change, run the tests with -Dapprove=true and review the difference.
            """;
    private static final String BEFORE_A_CLAUSE =
            " (?=(FROM|CROSS JOIN|WHERE|GROUP BY|ORDER BY|UNION ALL|LIMIT|VALUES) )";

    private final Path file;
    private final StringBuilder cases = new StringBuilder();
    private final List<String> sent = new ArrayList<>();

    ApprovedSql(String name) {
        file = DIRECTORY.resolve(name + ".sql");
    }

    void add(List<String> comments, List<String> statements) {
        assertThat(statements).as("the statements of %s", comments).isNotEmpty();
        sent.addAll(statements);
        cases.append('\n');
        comments.forEach(comment -> cases.append("-- ").append(comment).append('\n'));
        statements.forEach(sql ->
                cases.append(sql.strip().replaceAll(BEFORE_A_CLAUSE, "\n")).append(";\n"));
    }

    /** @param sources gives the comment lines that say where the database allows the file's statements */
    void verify(Function<List<String>, String> sources) throws IOException {
        String text = HEADER + sources.apply(sent) + cases;
        if (Boolean.getBoolean("approve")) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        }
        assertThat(file)
                .content(UTF_8)
                .as("%s (-Dapprove=true rewrites it)", file)
                .isEqualToNormalizingNewlines(text);
    }
}
