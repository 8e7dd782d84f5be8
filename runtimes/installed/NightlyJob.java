import io.github.camelvertica.account.Account;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** Selects orders, enriches them and loads them, then prints what is in the new table and what was rejected. */
public class NightlyJob {
    public static void main(String[] args) throws Exception {
        try (Account warehouse = new Account("duckdb://" + args[0]);
                CamelContext camel = new DefaultCamelContext()) {
            camel.getRegistry().bind("warehouse", warehouse);
            RouteBuilder.addRoutes(camel, routes -> {
                routes.from("direct:job")
                        .to("sql-execute:customers?sql=CREATE TABLE customers AS SELECT 1 AS id, 'Oslo' AS city")
                        .to("sql-execute:orders?sql=CREATE TABLE orders AS FROM (VALUES (10, 1), (11, 9)) v(id, customer)")
                        .to("vertica-select:orders?outputType=StreamList")
                        .to("vertica-lookup:customers?keys=id=$customer&outputFields=city&mergeMode=flat&rejectUri=direct:rejected")
                        .to("vertica-load:enriched?strategy=merge&primaryKey=id")
                        .to("vertica-select:enriched?outputFields=id,city&mergeMode=none");
                routes.from("direct:rejected")
                        .process(reject -> System.out.println("rejected " + reject.getMessage().getBody()));
            });
            camel.start();
            System.out.println("loaded " + camel.createProducerTemplate().requestBody("direct:job", ""));
        }
    }
}
