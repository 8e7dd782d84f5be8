package io.github.camelvertica.benchmarks;

import io.github.camelvertica.testkit.Engine;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Runs the races whose names match a regular expression. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) throws Exception {
        Predicate<String> chosen =
                Pattern.compile(args.length == 0 ? "." : args[0]).asPredicate();
        System.out.println("Java " + Runtime.version() + ", "
                + Runtime.getRuntime().availableProcessors() + " cores, " + System.getProperty("os.arch"));
        for (Engine engine : List.of(Engine.POSTGRESQL, Engine.DUCKDB)) {
            try (Track track = new Track(engine, chosen)) {
                new LookupRaces(track).run();
                new UntunedLookupRaces(track).run();
                new WayRaces(track).run();
                new SelectRaces(track).run();
                new ExportRaces(track).run();
                new WriteWayRaces(track).run();
                new SmallWriteRaces(track).run();
                new RefusalRaces(track).run();
                if (engine == Engine.POSTGRESQL) {
                    new WriteRaces(track).run();
                    new CsvLoadRaces(track).run();
                    new SmallHeap(track).run();
                    new SyncRaces(track).run();
                    Soak.runAll(track);
                }
            }
        }
        try (Track track = new Track(Engine.VERTICA_STAND_IN, chosen)) {
            new VerticaShare(track).run();
        }
    }
}
