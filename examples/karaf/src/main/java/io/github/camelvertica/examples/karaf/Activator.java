package io.github.camelvertica.examples.karaf;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.camel.ErrorDocument;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.karaf.core.OsgiDefaultCamelContext;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Starts Camel with the bundle. {@code blueprint.xml}, beside the pom, has the same routes without Java. */
public class Activator implements BundleActivator {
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
        routes.from("timer:once?repeatCount=1")
                .to("vertica-select:new_orders?outputType=StreamList")
                .to(
                        "vertica-lookup:customers?keys=id=$customer&outputFields=city&mergeMode=flat&rejectUri=direct:rejected")
                .to("vertica-load:orders?strategy=merge&primaryKey=id")
                .to("sql-execute:audit?sql=INSERT INTO imports VALUES ($loaded)");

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
