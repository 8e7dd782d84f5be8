package io.github.camelvertica.internal.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PackingTest {
    private record Pair(long number, @Nullable Object value) implements Serializable {}

    @Test
    void everyValueComesBackFromDiskAsItWas() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("z", 1);
        map.put("a", null);
        Row row = new Row(Columns.NONE.plus("z").plus("y"), new Object[] {1L, "one"});
        Object[] values = {
            null,
            true,
            -7,
            Long.MIN_VALUE,
            Double.NaN,
            -0.0,
            1.5f,
            (short) 2,
            new BigDecimal("-1.50"),
            new BigDecimal("1E+400"),
            new BigDecimal("9999999999999999999"),
            "",
            "\ud800 \0 \u20ac",
            "\u20ac".repeat(22_000),
            LocalDate.MIN,
            LocalDateTime.MAX,
            OffsetDateTime.parse("2024-03-10T02:30:00.000000001-03:30"),
            UUID.randomUUID(),
            new byte[] {1},
            List.of(1, "x"),
            new String[] {"typed"},
            map,
            row,
            new Pair(3, map),
            Row.standInFor(map)
        };
        try (Spool<Object[]> spool = new Spool<>()) {
            spool.add(values);
            IntStream.range(0, 6_000).forEach(filler -> spool.add(new Object[] {row}));

            Object[] back = spool.iterator().next();

            assertThat(back).isNotSameAs(values).containsExactly(values);
            assertThat(Arrays.stream(back).skip(1).map(value -> value.getClass().getName()))
                    .containsExactlyElementsOf(Arrays.stream(values)
                            .skip(1)
                            .map(value -> value.getClass().getName())
                            .toList());
            assertThat(((Row) back[back.length - 1]).isStandIn()).isTrue();
        }
    }
}
