package io.github.camelvertica.contract;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;

@OnDatabase(Engine.REDSHIFT_STAND_IN)
class RedshiftStandInFaultTest extends FaultContract {}
