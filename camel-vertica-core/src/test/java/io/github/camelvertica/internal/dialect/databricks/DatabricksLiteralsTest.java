package io.github.camelvertica.internal.dialect.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** No server is at hand, so literals are read back by the rule that a backslash before a symbol means that symbol. */
class DatabricksLiteralsTest {
    private static final Dialect DIALECT = new DatabricksVendor().dialect();

    @Provide
    Arbitrary<String> awkwardText() {
        return Arbitraries.of("'", "\\", "\"", "`", "$", "{", "}", "%", "_", "n", "u0041", "0", "?", "--", "\n", "😀")
                .list()
                .ofMaxSize(12)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 2_000)
    void textIsOneStringThatMeansItself(@ForAll("awkwardText") String text) {
        BoundSql sql = new BoundSql(DIALECT);
        new DatabricksTypes().writeLiteral(new Value(DatabricksTypes.STRING, text), sql);
        String sent = DIALECT.verbatim(sql.sql());

        assertThat(SqlText.scan(sent, DIALECT.lexicon()).tokens()).hasSize(1);
        assertThat(sent).doesNotContain("${").matches("'([^'\\\\]|\\\\['\\\\{])*'");
        assertThat(sent.replaceAll("\\\\(.)", "$1")).isEqualTo("'" + text + "'");
    }
}
