package io.github.camelvertica.contract;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;

@OnDatabase(Engine.REDSHIFT)
class RedshiftContractTest extends ContractSuite {}
