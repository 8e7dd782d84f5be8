package io.github.camelvertica.examples.quarkus;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import jakarta.transaction.Transactional;
import java.io.File;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.quarkus.core.CamelRuntime;

/** Books the files that the command line names, and reports what is new. Those after {@code --rehearse} are only tried. */
@QuarkusMain
public class BookPayments implements QuarkusApplication {
    private final CamelRuntime runtime;
    private final ProducerTemplate camel;
    private final PaymentRoutes routes;

    BookPayments(CamelRuntime runtime, ProducerTemplate camel, PaymentRoutes routes) {
        this.routes = routes;
        this.runtime = runtime;
        this.camel = camel;
    }

    @Override
    public int run(String... paths) throws Exception {
        // An application with a main of its own starts Camel itself.
        runtime.start(new String[0]);
        boolean rehearsing = false;
        for (String path : paths) {
            File file = new File(path);
            if (path.equals("--rehearse")) {
                rehearsing = true;
            } else if (path.endsWith(".wallets")) {
                camel.sendBody("direct:wallets", file);
            } else if (rehearsing) {
                rehearse(file);
            } else {
                camel.sendBodyAndHeader("direct:file", file, "file", file.getName());
            }
        }
        routes.report();
        return 0;
    }

    /** The route has no {@code transacted()}. Its steps join the transaction of this method. */
    @Transactional
    void rehearse(File file) {
        camel.sendBodyAndHeader("direct:pay", file, "file", file.getName());
        QuarkusTransaction.setRollbackOnly();
    }
}
