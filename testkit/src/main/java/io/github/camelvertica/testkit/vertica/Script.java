package io.github.camelvertica.testkit.vertica;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The faults that a test has asked for, and the record of what the stand-in received. */
final class Script {
    private record Entry(Pattern pattern, Fault fault, AtomicInteger remaining) {}

    private final boolean recording;
    private final List<Entry> faults = new ArrayList<>();
    private final List<String> statements = new ArrayList<>();
    private final List<Login> logins = new ArrayList<>();

    Script(boolean recording) {
        this.recording = recording;
    }

    synchronized void add(int times, String regex, Fault fault) {
        faults.add(new Entry(
                Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL), fault, new AtomicInteger(times)));
    }

    /** Notes a statement that is about to run, and returns the fault that is due for it. */
    synchronized @Nullable Fault onStatement(String sql) {
        if (recording) {
            statements.add(sql);
        }
        for (Entry entry : faults) {
            if (entry.remaining().get() > 0 && entry.pattern().matcher(sql).find()) {
                entry.remaining().decrementAndGet();
                return entry.fault();
            }
        }
        return null;
    }

    synchronized void onLogin(Login login) {
        if (recording) {
            logins.add(login);
        }
    }

    synchronized List<String> statements() {
        return List.copyOf(statements);
    }

    synchronized List<Login> logins() {
        return List.copyOf(logins);
    }
}
