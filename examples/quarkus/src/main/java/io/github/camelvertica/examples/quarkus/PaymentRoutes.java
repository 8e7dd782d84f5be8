package io.github.camelvertica.examples.quarkus;

import io.github.camelvertica.camel.ErrorDocument;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.camel.builder.RouteBuilder;

/** Books a file of payments, whole or not at all. The endpoints find the DataSource of Quarkus by themselves. */
@ApplicationScoped
public class PaymentRoutes extends RouteBuilder {
    @Override
    public void configure() {
        from("direct:file").doTry().to("direct:book").doCatch(Exception.class).to("direct:rejected");

        from("direct:book")
                .transacted()
                .to(
                        "vertica-lookup:wallets?keys=owner&outputFields=id AS wallet&mergeMode=flat&rejectUri=direct:rejected")
                .setVariable("payments", body())
                .to("vertica-load:requests?strategy=append")
                .setBody(variable("payments"))
                .to(
                        "sql-execute:debit?sql=UPDATE wallets SET balance = balance - $amount WHERE id = $wallet&rejectUri=direct:rejected")
                // The name is a primary key, so a file that comes again fails here and all of the above is undone.
                .to("sql-execute:once?sql=INSERT INTO files (name) VALUES (:#file)")
                .to("vertica-select:wallets?outputFields=SUM(balance) AS total&outputType=SelectOne&mergeMode=none")
                .log("Booked ${header.file}: ${body}");

        // A reject is an exchange of its own. The pool enlists whatever runs on this thread, so it must say so too.
        from("direct:rejected")
                .transacted()
                .process(new ErrorDocument())
                .to("sql-execute:reject?sql=INSERT INTO rejects VALUES (:#file, $error, $reason)");
    }
}
