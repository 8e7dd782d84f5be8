package io.github.camelvertica.select.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortOrderTest {
    private static final Columns COLUMNS =
            new Columns(List.of("id", "Full name", "a,b", "desc"), Collections.nCopies(4, SqlType.ANY));

    private static String sqlFor(Object value) {
        Document document = new Document(0, null, null, Map.of("sort", value));
        return new SortOrder(Placeholder.ofField("sort")).sqlFor(document, false, COLUMNS);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id|1",
                " ID  desc |1 DESC",
                "full name asc,id|2, 1",
                "\"a,b\" DESC, desc|3 DESC, 4",
                "desc desc|4 DESC"
            })
    void onlyPositionsAndDirectionsReachTheSql(String given, String expected) {
        assertThat(sqlFor(given)).isEqualTo(" ORDER BY " + expected);
    }

    @Test
    void aListIsItsItemsAndABlankIsNoOrder() {
        assertThat(sqlFor(List.of("id desc", "desc"))).isEqualTo(" ORDER BY 1 DESC, 4");
        assertThat(sqlFor(" ")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"1", "secret", "id,", ",id", "id; DROP TABLE secret", "id NULLS FIRST", "\"id", "(SELECT secret)"
            })
    void anythingElseIsInvalidAndIsNotQuoted(String given) {
        assertThatThrownBy(() -> sqlFor(given))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageNotContaining("secret");
    }
}
