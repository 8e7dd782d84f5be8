package io.github.camelvertica.contract;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;

@OnDatabase(Engine.SPARK_STAND_IN)
class SparkStandInContractTest extends ContractSuite {}
