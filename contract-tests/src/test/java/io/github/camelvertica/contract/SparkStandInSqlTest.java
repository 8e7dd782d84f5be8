package io.github.camelvertica.contract;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;

/** The SQL that Databricks is sent by a JVM whose zone has daylight saving. */
@OnDatabase(Engine.SPARK_STAND_IN)
class SparkStandInSqlTest extends SqlReview {
    SparkStandInSqlTest() {
        super("databricks");
    }
}
