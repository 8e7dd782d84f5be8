package io.github.camelvertica.examples.quarkus;

import io.github.camelvertica.camel.ErrorDocument;
import jakarta.inject.Singleton;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.camel.builder.RouteBuilder;

/** Books a file of payments, whole or not at all. The endpoints find the DataSource of Quarkus by themselves. */
@Singleton
public class PaymentRoutes extends RouteBuilder {
    private final CountDownLatch reported = new CountDownLatch(1);

    /** Logs the requests that are new since the last report, as CSV. */
    void report() throws Exception {
        getContext().getRouteController().startRoute("report");
        if (!reported.await(1, TimeUnit.MINUTES)) {
            throw new TimeoutException("The report's poll failed, as the log shows.");
        }
    }

    @Override
    public void configure() {
        from("direct:file").doTry().to("direct:book").doCatch(Exception.class).to("direct:rejected");

        from("direct:book").transacted().to("direct:pay");

        from("direct:pay")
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

        // Opens and closes wallets. A change that comes again is skipped.
        from("direct:wallets")
                .to("vertica-load:wallets?strategy=merge&primaryKey=id&deleteWhen=$closed"
                        + "&checkpoint=wallets&checkpointKey=$branch&position=$sequence");

        // A reject is an exchange of its own on this thread, so it joins the transaction too.
        from("direct:rejected")
                .process(new ErrorDocument())
                .to("sql-execute:reject?sql=INSERT INTO rejects VALUES (:#file, $error, $reason)");

        // One poll, for what no earlier run has reported. A poll that finds nothing sends an empty message.
        from("vertica-select:requests?checkpoint=report&orderBy=wallet, amount&outputFormat=csv"
                        + "&initialDelay=0&repeatCount=1&sendEmptyMessageWhenIdle=true")
                .routeId("report")
                .autoStartup(false)
                .log("New requests:\n${body}")
                .process(exchange -> reported.countDown());
    }
}
