package io.github.camelvertica.contract;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import org.junit.jupiter.api.Nested;

/** The SQL that Vertica is sent. The types of its parameters are as the stand-in describes them. */
class VerticaSqlTest {
    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class Prepared extends SqlReview {
        Prepared() {
            super("vertica/prepared");
        }
    }

    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN_LITERALS)
    class Literals extends SqlReview {
        Literals() {
            super("vertica/literals");
        }
    }
}
