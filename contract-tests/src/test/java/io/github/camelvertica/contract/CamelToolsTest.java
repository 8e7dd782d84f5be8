package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.execute.ExecuteComponent;
import io.github.camelvertica.select.SelectComponent;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user's own tests and set-up code do with the components. */
class CamelToolsTest {
    private static CamelContext withRouteTo(String uri) throws Exception {
        CamelContext camel = new DefaultCamelContext();
        RouteBuilder.addRoutes(
                camel,
                route -> route.from("direct:in").routeId("tested").to(uri).to("mock:end"));
        return camel;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vertica-select:t?where=a = $a + 1",
                "vertica-lookup:t?keys=id&preload=true&executionMode=ValidateAndExecute",
                "sql-execute:add?sql=INSERT INTO t VALUES ($a)&dataSource=#warehouse",
                "vertica-load:t?strategy=append&dataSource=#bean:warehouse&pipelined=true"
            })
    void aStepThatIsMockedAndSkippedNeedsNoDataSource(String uri) throws Exception {
        try (CamelContext camel = withRouteTo(uri)) {
            AdviceWith.adviceWith(
                    camel, "tested", false, route -> route.mockEndpointsAndSkip("vertica-*", "sql-execute:*"));
            camel.start();
            MockEndpoint step = camel.getEndpoint("mock:" + uri.substring(0, uri.indexOf('?')), MockEndpoint.class);
            step.whenAnyExchangeReceived(exchange -> exchange.getMessage().setBody("from the mock"));

            assertThat(camel.createProducerTemplate().requestBody("direct:in", "sent"))
                    .isEqualTo("from the mock");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "vertica-select:t, There is no DataSource",
        "vertica-select:t?dataSource=#warehouse, 'refers to #warehouse, but there is no bean'"
    })
    void aStepThatIsMockedAndStillRunsNeedsOneToStart(String uri, String message) throws Exception {
        try (CamelContext camel = withRouteTo(uri)) {
            AdviceWith.adviceWith(camel, "tested", false, route -> route.mockEndpoints("vertica-*"));

            assertThatThrownBy(camel::start).rootCause().hasMessageContaining(message);
        }
    }

    @Test
    void aComponentHasASetterForEachCommonOption() throws Exception {
        for (Method setter : CommonOptions.class.getMethods()) {
            if (setter.getName().startsWith("set")) {
                assertThat(SelectComponent.class.getMethod(setter.getName(), setter.getParameterTypes()))
                        .isNotNull();
            }
        }
    }

    @Test
    void whatIsSetOnAComponentIsTheDefaultOfItsEndpoints() throws Exception {
        try (Account account = new Account("jdbc:duckdb:");
                CamelContext camel =
                        withRouteTo("sql-execute:x?sql=SELECT COALESCE(CAST($absent AS VARCHAR), 'none') AS v")) {
            ExecuteComponent execute = new ExecuteComponent();
            execute.setDataSource(account);
            execute.setMissingAsNull(true);
            camel.addComponent("sql-execute", execute);
            camel.start();

            assertThat(camel.createProducerTemplate().requestBody("direct:in", Map.of()))
                    .isEqualTo(List.of(Map.of("v", "none")));
        }
    }
}
