package io.github.camelvertica.examples.redshiftlookup;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** Looks up customers by {@code billing_city}, from each document's {@code city}. It only reads. */
public final class CustomersByCity extends RouteBuilder {
    private static final String LOOKUP = "vertica-lookup:customers?keys=billing_city=$city&outputFields=id,name";

    @Override
    public void configure() {
        // A city with no customer fails, and so does one with several.
        from("direct:strict").to(LOOKUP);

        // A city with no customer goes on, with null fields. Of several, the lowest id is taken.
        from("direct:lenient").to(LOOKUP + "&onMiss=passThrough&matches=first&orderBy=id");

        // One document for each customer, each with the input under "original".
        from("direct:all").to(LOOKUP + "&matches=all&orderBy=id");
    }

    /** Takes the cities as its arguments, and the account's URL from {@code REDSHIFT_URL}. */
    public static void main(String[] cities) throws Exception {
        String url = System.getenv("REDSHIFT_URL");
        if (url == null || cities.length == 0) {
            throw new IllegalArgumentException("Set REDSHIFT_URL, and give one or more cities.");
        }
        run(url, List.of(cities)).forEach(System.out::println);
    }

    /** One line for each city and route. */
    static List<String> run(String url, List<String> cities) throws Exception {
        List<String> lines = new ArrayList<>();
        try (Account redshift = new Account(url);
                CamelContext camel = new DefaultCamelContext()) {
            camel.getRegistry().bind("redshift", redshift);
            camel.addRoutes(new CustomersByCity());
            camel.start();
            for (String city : cities) {
                for (String route : List.of("strict", "lenient", "all")) {
                    Exchange answer = camel.createFluentProducerTemplate()
                            .to("direct:" + route)
                            .withBody(Map.of("city", city))
                            .send();
                    Exception failure = answer.getException();
                    if (failure != null && !(failure instanceof DocumentException)) {
                        throw failure;
                    }
                    lines.add(route + " " + city + ": "
                            + (failure == null
                                    ? Json.write(answer.getMessage().getBody())
                                    : failure.getClass().getSimpleName()));
                }
            }
        }
        return lines;
    }
}
