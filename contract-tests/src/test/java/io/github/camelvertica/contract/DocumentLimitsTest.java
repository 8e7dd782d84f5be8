package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.camel.ErrorDocument;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A document past a limit fails alone, before it takes the stack or the heap. */
@OnDatabase(Engine.POSTGRESQL)
class DocumentLimitsTest extends Contract {
    private static final String SELECT = "vertica-select:people?where=id=$id";
    private static final String LOOKUP = "vertica-lookup:people?keys=id";
    private static final String SPOOLING_LOAD = "vertica-load:people?strategy=append&onNewField=add";

    @BeforeEach
    void people() throws SQLException {
        createPeople();
    }

    private static String nested(int levels) {
        return "{\"id\": 1, \"more\": " + "[".repeat(levels - 1) + "]".repeat(levels - 1) + "}";
    }

    @Test
    void aMapThatContainsItself() {
        Map<String, Object> looped = new HashMap<>(Map.of("id", 1));
        looped.put("more", List.of(looped));

        for (String uri : List.of(SELECT, LOOKUP, "sql-execute:one?sql=SELECT $id AS n", SPOOLING_LOAD)) {
            assertThat(send(uri, List.of(looped).iterator()).getException())
                    .isInstanceOf(DocumentException.class)
                    .hasMessageContaining("contains itself");
        }
        Exchange failed = send(LOOKUP, looped);
        new ErrorDocument().process(failed);
        assertThat(failed.getMessage().getBody(Map.class).get("original")).isNull();
    }

    @Test
    void nestingUpToTheLimitWorks() {
        assertThat((List<?>) request(SELECT, nested(1_000))).hasSize(1);
        assertThat(failure(SELECT, nested(1_001))).hasMessageContaining("past a limit");
        assertJson(request(SPOOLING_LOAD, List.of(nested(200)).iterator()), "{loaded: 1, rejected: 0}");
        assertJson(request(SPOOLING_LOAD, List.of(nested(999)).iterator()), "{loaded: 1, rejected: 0}");
    }

    @Test
    void aCharacterThatCannotBeStoredFailsOnlyItsDocumentAlsoInAnArray() throws SQLException {
        db.execute("CREATE TABLE t (tags TEXT[])");
        List<?> documents = List.of(Map.of("tags", List.of("a\0")), Map.of("tags", List.of("b")));

        assertJson(
                request("vertica-load:t?strategy=append&rejectUri=direct:dead", documents), "{loaded: 1, rejected: 1}");
    }

    @Test
    void aHugeListIsRefusedUnread() {
        Map<String, Object> document = Map.of("ids", Collections.nCopies(Integer.MAX_VALUE, 1));

        assertThat(send("vertica-select:people?where=id IN ($ids)", document).getException())
                .hasMessageContaining("100000 items");
    }
}
