package io.github.camelvertica.examples.springboot;

import io.github.camelvertica.camel.ErrorDocument;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.NoMatchException;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** A REST API over the table {@code products}. Path and query parameters arrive as headers, and are bound. */
@SpringBootApplication(proxyBeanMethods = false)
public class ProductApi extends RouteBuilder {
    public static void main(String[] args) {
        SpringApplication.run(ProductApi.class, args);
    }

    @Override
    public void configure() {
        answer(404, NoMatchException.class);
        answer(400, DocumentException.class);

        rest("/products")
                .get()
                .to("direct:list")
                .get("/{id}")
                .to("direct:one")
                .post()
                .to("direct:import")
                .delete("/{id}")
                .to("direct:retire");

        rest("/products.csv").get().to("direct:export").post().to("direct:importCsv");

        from("direct:export")
                .to("vertica-select:products?orderBy=id&outputFormat=csv")
                .setHeader(Exchange.CONTENT_TYPE, constant("text/csv;charset=UTF-8"));

        from("direct:importCsv")
                .to("vertica-load:products?strategy=merge&primaryKey=id&inputFormat=csv&rejectUri=direct:rejected")
                .to("direct:reply");

        // The position moves in the transaction of the rows, so the history has each change that a poll sees once.
        from("vertica-select:products?outputFields=id,price&checkpoint=prices&delay={{history.delay}}")
                .to("vertica-load:price_history?strategy=append&checkpoint=prices");

        // Files of changes share commits, and one that comes again is skipped.
        from("file:{{changes.folder}}?sortBy=file:name")
                .to("vertica-load:products?strategy=merge&primaryKey=id&pipelined=true"
                        + "&deleteWhen=$deleted&checkpoint=changes&checkpointKey=$supplier&position=$sequence");

        from("direct:list")
                .to("vertica-select:products?missingAsNull=true&orderBy=id&limit=:#limit&offset=:#offset"
                        + "&where=category = COALESCE(:#category, category) AND price <= COALESCE(:#maxPrice, price)")
                .to("direct:reply");

        from("direct:one")
                .to("vertica-lookup:products?keys=id=:#id&mergeMode=none")
                .to("direct:reply");

        from("direct:import")
                .to("vertica-load:products?strategy=merge&primaryKey=id&rejectUri=direct:rejected")
                .to("direct:reply");

        from("direct:rejected")
                .process(new ErrorDocument())
                .to("sql-execute:reject?sql=INSERT INTO rejected_products VALUES ($error, $reason)");

        // If the product cannot be deleted, Spring takes its copy out of the archive again.
        from("direct:retire")
                .transacted()
                .to("vertica-lookup:products?keys=id=:#id&mergeMode=none")
                .to("sql-execute:archive?sql=INSERT INTO retired_products VALUES ($id, $name)")
                .to("sql-execute:delete?sql=DELETE FROM products WHERE id = $id")
                .to("direct:reply");

        from("direct:reply").marshal().json();
    }

    private void answer(int status, Class<? extends Exception> failure) {
        onException(failure)
                .handled(true)
                .process(new ErrorDocument())
                .setHeader(Exchange.HTTP_RESPONSE_CODE, constant(status))
                .to("direct:reply");
    }
}
