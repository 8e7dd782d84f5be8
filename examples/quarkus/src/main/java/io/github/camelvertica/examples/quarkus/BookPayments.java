package io.github.camelvertica.examples.quarkus;

import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.File;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.quarkus.core.CamelRuntime;

/** Books the files that the command line names. */
@QuarkusMain
public class BookPayments implements QuarkusApplication {
    private final CamelRuntime runtime;
    private final ProducerTemplate camel;

    BookPayments(CamelRuntime runtime, ProducerTemplate camel) {
        this.runtime = runtime;
        this.camel = camel;
    }

    @Override
    public int run(String... paths) {
        // An application with a main of its own starts Camel itself.
        runtime.start(new String[0]);
        for (String path : paths) {
            File file = new File(path);
            camel.sendBodyAndHeader("direct:file", file, "file", file.getName());
        }
        return 0;
    }
}
