package io.github.camelvertica.examples.main;

import io.github.camelvertica.camel.ErrorDocument;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;

/** Loads files of orders. Camel Main adds the route in {@code camel/report.yaml}. */
public class Shop extends RouteBuilder {
    public static void main(String[] args) throws Exception {
        new Main(Shop.class).run(args);
    }

    @Override
    public void configure() {
        from("file:{{shop.folder}}/inbox?moveFailed=.failed")
                .to(
                        "vertica-lookup:customers?keys=id=$customer&outputFields=city&mergeMode=flat&rejectUri=direct:rejected")
                .to("vertica-load:orders?strategy=merge&primaryKey=id&rejectUri=direct:rejected")
                .to("sql-execute:audit?sql=INSERT INTO imports VALUES (:#CamelFileName, $loaded)")
                .to("direct:report");

        from("direct:rejected")
                .process(new ErrorDocument())
                .marshal()
                .json()
                .convertBodyTo(String.class)
                .transform(body().append("\n"))
                .to("file:{{shop.folder}}?fileName=rejected.jsonl&fileExist=Append");
    }
}
