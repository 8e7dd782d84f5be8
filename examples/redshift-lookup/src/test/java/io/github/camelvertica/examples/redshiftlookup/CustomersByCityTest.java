package io.github.camelvertica.examples.redshiftlookup;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnDatabase(Engine.REDSHIFT_STAND_IN)
class CustomersByCityTest {
    @Test
    void oneMatchSeveralAndNone(TestDatabase db) throws Exception {
        db.execute(
                "CREATE TABLE customers (id INT, name VARCHAR(20), billing_city VARCHAR(20))",
                "INSERT INTO customers VALUES (1, 'Ann', 'Oslo'), (2, 'Bo', 'Oslo'), (3, 'Cy', 'Rome')");

        assertThat(CustomersByCity.run(db.accountUrl(), List.of("Rome", "Oslo", "Lima")))
                .containsExactlyElementsOf("""
                        strict Rome: {"id":3,"name":"Cy","original":{"city":"Rome"}}
                        lenient Rome: {"id":3,"name":"Cy","original":{"city":"Rome"}}
                        all Rome: [{"id":3,"name":"Cy","original":{"city":"Rome"}}]
                        strict Oslo: MultipleMatchesException
                        lenient Oslo: {"id":1,"name":"Ann","original":{"city":"Oslo"}}
                        all Oslo: [{"id":1,"name":"Ann","original":{"city":"Oslo"}},{"id":2,"name":"Bo","original":{"city":"Oslo"}}]
                        strict Lima: NoMatchException
                        lenient Lima: {"id":null,"name":null,"original":{"city":"Lima"}}
                        all Lima: NoMatchException
                        """.lines().toList());
    }
}
