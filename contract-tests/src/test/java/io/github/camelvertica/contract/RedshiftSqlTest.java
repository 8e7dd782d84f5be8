package io.github.camelvertica.contract;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;

/** The SQL that Redshift is sent. The types of its parameters are as the stand-in describes them. */
@OnDatabase(Engine.REDSHIFT_STAND_IN)
class RedshiftSqlTest extends SqlReview {
    RedshiftSqlTest() {
        super("redshift");
    }
}
