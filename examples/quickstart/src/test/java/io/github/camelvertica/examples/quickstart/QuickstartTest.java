package io.github.camelvertica.examples.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QuickstartTest {
    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "POSTGRESQL"})
    void everyOrderIsWrittenOrDeadLetteredWithItsReason(Engine engine, @TempDir Path folder) throws Exception {
        try (TestDatabase db = engine.create()) {
            Quickstart.Report report = Quickstart.run(db.accountUrl(), folder);

            assertThat(report.enriched()).isEqualTo(99_990);
            assertThat(report.lookupQueries()).isBetween(1L, 40L);
            assertThat(db.value("SELECT COUNT(DISTINCT id) FROM quickstart_orders WHERE name LIKE 'Customer %'"))
                    .isEqualTo(99_990L);
        }
        List<String> errors = new ArrayList<>();
        for (File letter : folder.resolve("dead-letter").toFile().listFiles()) {
            errors.add(new ObjectMapper().readTree(letter).get("error").asText());
        }
        assertThat(errors)
                .hasSize(10)
                .containsOnly(
                        "NoMatchException", "InvalidValueException", "MissingValueException", "DocumentException");
    }
}
