package io.github.camelvertica.internal.dialect.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.databricks.jdbc.common.util.SqlCommentParser;
import com.databricks.jdbc.common.util.StringUtil;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements pass through the driver's own functions. Strings are read back by Java's escapes, which Databricks shares. */
class DatabricksLiteralsTest {

    private static final Dialect DIALECT = new DatabricksVendor().dialect();

    @Provide
    Arbitrary<String> awkwardText() {
        return Arbitraries.of(
                        "'",
                        "\\",
                        "\"",
                        "`",
                        "${",
                        "}",
                        "%",
                        "n",
                        "u0041",
                        "?",
                        "--",
                        "\n",
                        "😀",
                        " ",
                        ",",
                        " escape ",
                        "\tESCAPE\n")
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 5_000)
    void textIsOneStringThatMeansItself(@ForAll("awkwardText") String text) {
        BoundSql sql = new BoundSql(DIALECT).text("(");
        new DatabricksTypes().writeLiteral(new Value(DatabricksTypes.STRING, text), sql);

        String sent = StringUtil.removeRedundantEscapeClause(
                DIALECT.verbatim(sql.text(", ?)").sql()));

        assertThat(sent).doesNotContain("${").matches("\\('[^']*', \\?\\)");
        assertThat(StringEscapeUtils.unescapeJava(sent)).isEqualTo("('" + text + "', ?)");
        assertThat(SqlCommentParser.findPlaceholderPositions(sent)).containsExactly(sent.length() - 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 'use escape \"\" here'",
                "SELECT 'to Escape \"', 1",
                "SELECT \"to escape '\", 1",
                "SELECT 'an escape '' x'"
            })
    void aUsersOwnStringIsNotCut(String sql) {
        assertThat(StringUtil.removeRedundantEscapeClause(sql))
                .as("what the driver does")
                .isNotEqualTo(sql);

        assertThat(StringEscapeUtils.unescapeJava(StringUtil.removeRedundantEscapeClause(DIALECT.verbatim(sql))))
                .isEqualTo(sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT r'${secret}'",
                "SELECT `${env:secret}`",
                "SELECT r'secret escape \"', 1",
                "SELECT `secret escape '' x`"
            })
    void whatHasNoSafeSpellingIsRefused(String sql) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DIALECT.verbatim(sql))
                .withMessageNotContaining("secret");
    }
}
