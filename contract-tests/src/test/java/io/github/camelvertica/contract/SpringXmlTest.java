package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.Test;
import org.springframework.context.support.GenericXmlApplicationContext;
import org.springframework.core.io.ByteArrayResource;

/** Spring XML is the nearest thing to Blueprint that can be had. The two share their schema and their handling of URIs. */
@OnDatabase(Engine.POSTGRESQL)
class SpringXmlTest {
    private static final String BEANS = """
            <beans xmlns="http://www.springframework.org/schema/beans" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                   xsi:schemaLocation="http://www.springframework.org/schema/beans classpath:org/springframework/beans/factory/xml/spring-beans.xsd
                       http://camel.apache.org/schema/spring classpath:camel-spring.xsd">%s</beans>""";

    TestDatabase db;

    private GenericXmlApplicationContext start(String beans) {
        String xml = BEANS.formatted(
                beans.replace("${warehouse.url}", db.accountUrl().replace("&", "&amp;")));
        return new GenericXmlApplicationContext(new ByteArrayResource(xml.getBytes(UTF_8)));
    }

    @Test
    void theBlueprintExamplesBeansAndRoutesRun() throws Exception {
        db.execute(
                "CREATE TABLE customers AS SELECT 1 AS id, 'Oslo' AS city",
                "CREATE TABLE new_orders AS SELECT * FROM (VALUES (10, 1), (11, 9)) v(id, customer)",
                "CREATE TABLE imports (orders INT)",
                "CREATE TABLE rejects (id INT, error VARCHAR)");
        String blueprint = Files.readString(Path.of("../examples/karaf/blueprint.xml"));
        String beans = blueprint
                .substring(blueprint.indexOf("<bean "), blueprint.indexOf("</blueprint>"))
                .replace("schema/blueprint", "schema/spring")
                .replace("<argument ", "<constructor-arg ");

        try (GenericXmlApplicationContext unused = start(beans)) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> db.column("SELECT orders FROM imports"), List.of(1L)::equals);
        }

        assertThat(db.rows("SELECT id, city FROM orders")).containsExactly(List.of(10L, "Oslo"));
        assertThat(db.rows("SELECT * FROM rejects")).containsExactly(List.of(11L, "NoMatchException"));
    }

    /** The manual warns of this, since it happens before there is a route in which to see it. */
    @Test
    void runsOfWhiteSpaceAreLostFromAUriAndKeptInABean() {
        try (GenericXmlApplicationContext spring = start("""
                <bean id="warehouse" class="io.github.camelvertica.account.Account" destroy-method="close">
                  <constructor-arg value="${warehouse.url}"/>
                </bean>
                <bean id="query" class="java.lang.String"><constructor-arg value="SELECT 'a  b' AS v"/></bean>
                <camelContext xmlns="http://camel.apache.org/schema/spring">
                  <route><from uri="direct:single"/><to uri="sql-execute:x?sql=SELECT 'a b' AS v"/></route>
                  <route><from uri="direct:run"/><to uri="sql-execute:x?sql=RAW(SELECT 'a  b' AS v)"/></route>
                  <route><from uri="direct:bean"/><to uri="sql-execute:x?sql=#query"/></route>
                </camelContext>""")) {
            ProducerTemplate camel = spring.getBean(CamelContext.class).createProducerTemplate();

            assertThat(Stream.of("single", "run", "bean")
                            .map(route -> camel.requestBody("direct:" + route, Map.of())
                                    .toString()))
                    .containsExactly("[{v=a b}]", "[{v=ab}]", "[{v=a  b}]");
        }
    }
}
