package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.spi.ColumnDefinition;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The declarations that the stand-in's catalog never gives. */
class CollectionColumnTest {
    @Test
    void aSetIsWrittenAsAnArrayIsAndKeepsToItsBound() {
        CollectionColumn column = CollectionColumn.of("Set[int8, 3]").orElseThrow();

        assertThat(column.text(Arrays.asList("2", null, 1))).isEqualTo("[2,null,1]");
        assertThatThrownBy(() -> column.check(List.of(1, 2, 3, 4))).hasMessageContaining("more than the 3 elements");
        assertThatThrownBy(() -> column.check("[1]")).hasMessage("is not a list");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Array[Varchar]", "array[numeric]", "array[varbinary(8)](65000)", "array[interval]"})
    void elementsOfAnUnknownSizeOrFormAreNotLoaded(String declaration) {
        assertThat(CollectionColumn.of(declaration)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _ct_45035996273833610     | true
            row(a int, b varchar(8))  | true
            array[array[int8]](65000) | true
            array[int8](65000)        | false
            """)
    void aColumnOfANestedTypeIsLeftOutOfALoad(String declaration, boolean leftOut) {
        assertThat(VerticaCatalog.asLoaded(
                                new ColumnDefinition("c", declaration, null, false, false), java.util.Set.of("c"))
                        .generated())
                .isEqualTo(leftOut);
    }
}
