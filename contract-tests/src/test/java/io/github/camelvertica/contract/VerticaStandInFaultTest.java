package io.github.camelvertica.contract;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;

@OnDatabase(Engine.VERTICA_STAND_IN)
class VerticaStandInFaultTest extends FaultContract {}
