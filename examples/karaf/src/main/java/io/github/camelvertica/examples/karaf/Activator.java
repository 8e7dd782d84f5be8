package io.github.camelvertica.examples.karaf;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.camel.ErrorDocument;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.karaf.core.OsgiDefaultCamelContext;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Starts Camel with the bundle. {@code blueprint.xml}, beside the pom, has such routes without Java. */
public class Activator implements BundleActivator {
    public record Order(long id, long customer, String city, boolean cancelled) {}

    private CamelContext camel;
    private Account warehouse;

    @Override
    public void start(BundleContext bundle) throws Exception {
        warehouse = new Account(bundle.getProperty("warehouse.url"));
        camel = new OsgiDefaultCamelContext(bundle);
        camel.getRegistry().bind("warehouse", warehouse);
        RouteBuilder.addRoutes(camel, Activator::routes);
        camel.start();
    }

    private static void routes(RouteBuilder routes) {
        routes.from("vertica-select:new_orders?checkpoint=orders&delay=1000")
                .to(
                        "vertica-lookup:customers?keys=id=$customer&outputFields=city&mergeMode=flat&rejectUri=direct:rejected"
                                + "&outputClass=" + Order.class.getName())
                .to("vertica-load:orders?strategy=merge&primaryKey=id&deleteWhen=$cancelled&checkpoint=orders")
                .to("sql-execute:audit?sql=INSERT INTO imports VALUES ($loaded)&pipelined=true")
                .to("vertica-select:orders?orderBy=id&outputFormat=csv")
                .log("The orders are now:\n${body}");

        routes.from("direct:rejected")
                .process(new ErrorDocument())
                .to("sql-execute:reject?sql=INSERT INTO rejects VALUES ($original.id, $error)");
    }

    @Override
    public void stop(BundleContext bundle) {
        camel.stop();
        warehouse.close();
    }
}
