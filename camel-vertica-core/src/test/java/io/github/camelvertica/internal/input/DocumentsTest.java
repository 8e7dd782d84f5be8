package io.github.camelvertica.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.camelvertica.document.DocumentException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DocumentsTest {
    private static final String LINES = "\ufeff{\"name\": \"Åse 東\"}\r\n\r\n{\n  \"price\": 0.10\n}\r\n";

    public record Order(UUID id, LocalDate day, List<Line> lines) {}

    public record Line(BigDecimal price) {}

    public record Box(Optional<Object> content) {}

    private record Body(Object body) implements Envelope {
        @Override
        public Object header(String name) {
            return ABSENT;
        }

        @Override
        public Envelope ofElement(Object element) {
            return null;
        }
    }

    private static List<Map<?, ?>> read(Object body) {
        try (Documents documents = Documents.of(new Body(body))) {
            return documents.toList().stream().<Map<?, ?>>map(Document::fields).toList();
        }
    }

    static Stream<Object> savedForms() {
        return Stream.of(
                LINES,
                new StringReader(LINES),
                LINES.getBytes(UTF_8),
                LINES.getBytes(StandardCharsets.UTF_16LE),
                LINES.getBytes(StandardCharsets.UTF_16BE));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void jsonAsItIsSavedGivesTheSameDocuments(Object saved) {
        assertThat(read(saved)).containsExactly(Map.of("name", "Åse 東"), Map.of("price", new BigDecimal("0.10")));
    }

    @Test
    void aBeanKeepsItsDatesAndDecimals() {
        UUID id = UUID.randomUUID();

        assertThat(read(new Order(id, LocalDate.EPOCH, List.of(new Line(new BigDecimal("1.50"))))))
                .containsExactly(Map.of(
                        "id", id, "day", LocalDate.EPOCH, "lines", List.of(Map.of("price", new BigDecimal("1.50")))));
    }

    @Test
    void aBlankBodyIsTheEmptyDocumentOrNone() {
        for (Object blank : Arrays.asList(null, "", " \r\n", new byte[0])) {
            assertThat(read(blank)).containsExactly(Map.of());
            assertThat(Documents.orNone(new Body(blank)).hasNext()).isFalse();
        }
        assertThat(read("[]")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"a\": 1}~{\"a\": secret}|syntax error at line 2",
                "[{\"a\": \"secret\"},|ends too early",
                "{\"a\": \"secret\", \"a\": 2}|names a field twice",
                "\"secret\"|not an object",
                "{}~{\"a\": 1e99999999999}|exponent is out of range at line 2",
                "[{}, \"secret\"]|String is not a document"
            })
    void badJsonIsExplainedWithoutItsValues(String text, String explanation) {
        assertThatThrownBy(() -> read(text.replace('~', '\n')))
                .isInstanceOf(DocumentException.class)
                .hasMessageContaining(explanation)
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    @Test
    void otherBodiesAndDeepNestingAreRefused() {
        for (Object body : List.of(7, true, LocalDate.EPOCH, new int[] {1}, "{\"a\":".repeat(100_000))) {
            assertThatThrownBy(() -> read(body)).isInstanceOf(DocumentException.class);
        }
    }

    @Test
    void aBeanOrNodeThatContainsItselfIsRefused() {
        List<Object> parts = new ArrayList<>();
        parts.add(new Box(Optional.of(parts)));
        ObjectNode node = JsonNodeFactory.instance.objectNode();
        node.putArray("inner").add(node);

        for (Object body : List.of(parts.get(0), node)) {
            assertThatThrownBy(() -> read(body))
                    .isInstanceOf(DocumentException.class)
                    .hasMessageContaining("contains itself");
        }
        assertThat(read(new Box(Optional.of(7)))).containsExactly(Map.of("content", 7));
    }

    @Property(seed = "1", tries = 2_000)
    void damagedJsonIsReadOrRefusedWithoutBeingQuoted(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] text = "[{\"a\": \"secret é\", \"n\": -1.5e3, \"l\": [true, null, {}]},\n{\"secret\": 1}]"
                .getBytes(random.nextBoolean() ? UTF_8 : StandardCharsets.UTF_16);
        text[random.nextInt(text.length)] =
                random.nextBoolean() ? (byte) random.nextInt() : text[random.nextInt(text.length)];

        assertThat(catchThrowable(() -> read(text)))
                .satisfiesAnyOf(
                        failure -> assertThat(failure).isNull(),
                        failure -> assertThat(failure)
                                .isInstanceOf(DocumentException.class)
                                .hasMessageNotContaining("secret")
                                .hasNoCause());
    }

    @Test
    void aSpoolLetsGoOfLargeItemsLongBeforeItHasThousands() {
        byte[] large = new byte[9 << 20];
        try (Spool<byte[]> spool = new Spool<>()) {
            List.of(large, large, large).forEach(spool::add);

            List<Boolean> stillInMemory = new ArrayList<>();
            spool.forEach(item -> stillInMemory.add(item == large));
            assertThat(stillInMemory).containsExactly(false, false, true);
        }
    }

    @Test
    void aStreamIsClosedAndCannotBeReadTwice() {
        AtomicBoolean closed = new AtomicBoolean();
        Stream<?> stream = Stream.of(Map.of("a", 1)).onClose(() -> closed.set(true));

        assertThat(read(stream)).hasSize(1);

        assertThat(closed).isTrue();
        assertThatThrownBy(() -> read(stream)).hasMessageContaining("Only its tail");
    }

    @Test
    void aSpoolGivesBackAllThatItWasGivenAsOftenAsAsked() {
        try (Spool<Integer> spool = new Spool<>()) {
            List<Integer> given = new ArrayList<>();
            for (int size : List.of(12_000, 16_000)) {
                while (given.size() < size) {
                    spool.add(given.size());
                    given.add(given.size());
                }
                List<Integer> read = new ArrayList<>();
                spool.forEach(read::add);
                assertThat(read).isEqualTo(given);
            }
        }
    }
}
