package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Options that a load refuses when its route starts. */
@OnDatabase(Engine.DUCKDB)
class LoadOptionsTest extends Contract {
    @ParameterizedTest
    @CsvSource({
        "label=none, needs a strategy",
        "strategy=upsert, must be append",
        "strategy=merge, needs a primaryKey",
        "'strategy=merge&primaryKey=id,', is not a name",
        "strategy=delete+insert, needs an incrementalKey",
        "strategy=append&intervalStart=1, need strategy=delete+insert",
        "strategy=deleteInsert&incrementalKey=d&intervalEnd=$d, not a $field",
        "strategy=append&allowEmpty=true, needs strategy=replace",
        "strategy=append&maxRejects=1, needs a rejectUri",
        "strategy=append&rejectUri=direct:dead&maxRejects=-1, negative",
        "strategy=append&autoCommit=true, all or nothing"
    })
    void areRefusedWithoutAConnection(String options, String reason) {
        assertThat(startFailure("vertica-load:t?" + options)).hasMessageContaining(reason);
        assertThat(spy.connections()).isZero();
    }
}
