package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.spi.ColumnDefinition;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerticaCatalogTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'price'                                      | true
            (now())::timestamp                           | true
            (t.Price * 2)                                | false
            "price"                                      | false
            (SELECT d.name FROM public.d WHERE d.k = 1)  | false
            nextval('public.numbers')                    | false
            """)
    void aDefaultIsPastedOnlyIfItReadsNothing(String expression, boolean pasted) {
        ColumnDefinition column = new ColumnDefinition("c", "int", expression, false, false);

        assertThat(VerticaCatalog.asLoaded(column, Set.of("c", "price")).defaultValue())
                .isEqualTo(pasted ? expression : ChangeSql.UNSPOKEN_DEFAULT);
    }
}
