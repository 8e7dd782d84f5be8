package io.github.camelvertica.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.MergeMode;
import io.github.camelvertica.internal.step.Merge;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RowTest {
    @Property(seed = "6")
    void behavesAsALinkedHashMap(@ForAll long seed) {
        List<String> names = List.of("a", "b", "c", "d");
        Map<String, Object> row = new Row(
                new Columns(names.subList(0, 3), Collections.nCopies(3, SqlType.ANY)), new Object[] {1, null, 3});
        Map<String, Object> model = new LinkedHashMap<>(row);
        Random random = new Random(seed);
        for (int step = 0; step < 4; step++) {
            String name = names.get(random.nextInt(names.size()));
            int value = random.nextInt(3);
            List<Function<Map<String, Object>, Object>> changes = List.of(
                    map -> map.put(name, value),
                    map -> map.remove(name),
                    map -> map.putIfAbsent(name, value),
                    map -> map.values().removeIf(Objects::nonNull),
                    map -> map.keySet().retainAll(List.of(name, "b")),
                    map -> map.entrySet().stream().findFirst().map(entry -> entry.setValue(value)));
            Function<Map<String, Object>, Object> change = changes.get(random.nextInt(changes.size()));

            assertThat(change.apply(row)).isEqualTo(change.apply(model));
            assertThat(row).isEqualTo(model).hasSameHashCodeAs(model).hasToString(model.toString());
            assertThat(row.containsKey(name)).isEqualTo(model.containsKey(name));
            assertThat(Row.copyOf(row)).containsExactlyEntriesOf(model);
        }
    }

    @Test
    void aFlatMergeFollowsEachInputsShape() {
        Merge merge = new Merge(null, null, null, MergeMode.flat);
        Row row = new Row(new Columns(List.of("b"), List.of(SqlType.ANY)), new Object[] {"row"});

        assertThat(merge.merge(Map.of("a", 1), row)).hasToString("{a=1, b=row}");
        assertThat(merge.merge(Map.of("c", 2), row)).hasToString("{c=2, b=row}");
        assertThat(merge.merge(new TreeMap<>(Map.of("b", 3, "c", 4)), row)).hasToString("{b=row, c=4}");
    }
}
