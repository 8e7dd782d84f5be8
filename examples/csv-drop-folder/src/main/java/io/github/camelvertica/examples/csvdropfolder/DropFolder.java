package io.github.camelvertica.examples.csvdropfolder;

import io.github.camelvertica.account.Account;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.camel.main.Main;

/** Runs {@link DropFolderRoutes} until it is interrupted. */
public final class DropFolder {
    private DropFolder() {}

    /** Takes the folder, and the database's URL from {@code DATABASE_URL}. */
    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]).toAbsolutePath();

        if (Files.notExists(folder)) {
            try (InputStream sample = DropFolder.class.getResourceAsStream("/orders.csv")) {
                Files.copy(
                        sample, Files.createDirectories(folder.resolve("inbox")).resolve("orders.csv"));
            }
        }
        try (Account account = new Account(System.getenv("DATABASE_URL"))) {
            Main main = new Main();
            main.bind("warehouse", account);
            main.configure().addRoutesBuilder(new DropFolderRoutes(folder, Duration.ofSeconds(1)));
            System.out.println("Drop CSV files in " + folder.resolve("inbox") + ". Ctrl-C stops.");
            main.run();
        }
    }
}
