package io.github.camelvertica.internal.dialect.postgres;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.spi.RowCursor;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteConverter;

/**
 * Reads a query through a binary {@code COPY ... TO STDOUT}. The server makes the next rows while we read, which it does not
 * for a cursor, and the driver holds one row at a time however wide they become.
 */
final class CopyOutCursor implements RowCursor {
    /** The signature and the flags, before the length of the header's extension. */
    private static final int FIXED_HEADER_BYTES = 15;

    private final Columns columns;
    private final BinaryValues.Decoder[] decoders;
    private final CopyOut copy;
    private final PGConnection connection;
    private byte @Nullable [] row;

    /** Where the row's first field begins. */
    private int start;

    private CopyOutCursor(Columns columns, BinaryValues.Decoder[] decoders, CopyOut copy, PGConnection connection) {
        this.columns = columns;
        this.decoders = decoders;
        this.copy = copy;
        this.connection = connection;
    }

    /** Null if a column is of a type that only the driver can read. */
    static @Nullable CopyOutCursor open(String query, Columns columns, PGConnection connection) throws SQLException {
        BinaryValues.Decoder[] decoders = new BinaryValues.Decoder[columns.size()];
        for (int i = 0; i < decoders.length; i++) {
            BinaryValues.Decoder decoder =
                    BinaryValues.decoderOf(columns.types().get(i));
            if (decoder == null) {
                return null;
            }
            decoders[i] = decoder;
        }
        return new CopyOutCursor(
                columns,
                decoders,
                connection.getCopyAPI().copyOut("COPY (" + query + "\n) TO STDOUT (FORMAT binary)"),
                connection);
    }

    @Override
    public Columns columns() {
        return columns;
    }

    /** The server sends each row as one message, and the header with the first. */
    @Override
    public boolean advance() throws SQLException {
        byte[] message = requireNonNull(copy.readFromCopy());
        int header =
                row == null ? FIXED_HEADER_BYTES + Integer.BYTES + ByteConverter.int4(message, FIXED_HEADER_BYTES) : 0;
        row = message;
        start = header + Short.BYTES;
        // The count of fields is negative after the last row.
        if (ByteConverter.int2(message, header) >= 0) {
            return true;
        }
        readToTheEnd();
        return false;
    }

    @Override
    public @Nullable Object[] values() {
        byte[] bytes = requireNonNull(row);
        @Nullable Object[] values = new Object[decoders.length];
        int at = start;
        for (int i = 0; i < values.length; i++) {
            int length = ByteConverter.int4(bytes, at);
            at += Integer.BYTES;
            if (length >= 0) {
                values[i] = decoders[i].decode(bytes, at, length);
                at += length;
            }
        }
        return values;
    }

    /** The driver's own way to cancel leaves the server's last messages for the connection's next statement to read. */
    @Override
    public void abandon() throws SQLException {
        if (copy.isActive()) {
            connection.cancelQuery();
            readToTheEnd();
        }
    }

    private void readToTheEnd() throws SQLException {
        while (copy.readFromCopy() != null) {
            // Only an error matters.
        }
    }
}
