package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.Spool;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The rows of a load: its documents that could be converted. */
public final class Intake implements Loader.Rows, AutoCloseable {
    private final Load load;
    private final Input input;
    private final RowConverter converter;
    private final Progress progress;
    private @Nullable Spool<@Nullable Object[]> ahead;
    private long count;

    public Intake(Load load, Input input, RowConverter converter, Progress progress) {
        this.load = load;
        this.input = input;
        this.converter = converter;
        this.progress = progress;
    }

    /** Converts every document and sends the rejects, before anything is written. */
    public void readAhead() throws SQLException {
        Spool<@Nullable Object[]> spool = new Spool<>();
        ahead = spool;
        convertAll(spool::add);
        input.settle();
    }

    @Override
    public void sendTo(Loader.RowSink sink) throws SQLException {
        if (ahead == null) {
            convertAll(sink);
        } else {
            ahead.forEach(sink::accept);
        }
    }

    private void convertAll(Loader.RowSink sink) throws SQLException {
        progress.start("sent");
        input.forEach(document -> {
            @Nullable Object[] row;
            try {
                row = converter.convert(document.fields());
            } catch (DocumentException e) {
                input.fail(document, e);
                return;
            }
            // The rest of a doomed load is read only so that the error can list every failure.
            if (!input.isDoomed()) {
                sink.accept(row);
                count++;
                progress.count();
            }
        });
        if (input.isDoomed()) {
            input.settle();
        } else if (count == 0) {
            load.refuseIfItEmptiesTheTable();
        }
    }

    public long count() {
        return count;
    }

    @Override
    public void close() {
        if (ahead != null) {
            ahead.close();
        }
    }
}
