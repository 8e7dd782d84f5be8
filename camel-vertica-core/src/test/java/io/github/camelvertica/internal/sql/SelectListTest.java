package io.github.camelvertica.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectListTest {
    private static Optional<SelectList> of(String query) {
        return SelectList.of(SqlText.scan(query, Lexicon.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT DISTINCT a, t.c FROM t | t.c
            SELECT a, /* why */ f(x, y) AS c FROM t | f(x, y)
            SELECT *, x + 1 c FROM t | x + 1
            SELECT a, * FROM t | "c"
            SELECT x IS DISTINCT FROM y AS a, c FROM t | c
            """)
    void aColumnsExpressionIsFoundWithoutItsAlias(String query, String expression) {
        assertThat(of(query).orElseThrow().expression(1, List.of("a", "c"))).hasToString(expression);
    }

    @Test
    void itemsAreAddedAtTheEndOfTheListAndNothingElseChanges() {
        assertThat(of("SELECT a IS NOT DISTINCT FROM b FROM t /* hint */")
                        .orElseThrow()
                        .with(List.of("c")))
                .isEqualTo("SELECT a IS NOT DISTINCT FROM b , c FROM t /* hint */");
    }

    @Test
    void aUnionHasNoOneList() {
        assertThat(of("SELECT a FROM t UNION SELECT b FROM u")).isEmpty();
    }
}
