package io.github.camelvertica.testkit.vertica;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;

/** The exchange of messages in a COPY FROM LOCAL STDIN. */
final class Copy {
    private Copy() {}

    /** Cuts a stream, which arrives in arbitrary pieces, into records for a {@link CopyTarget}. */
    interface Parser {
        void feed(byte[] data) throws IOException;

        /** The client has reached the end of a stream or a batch. */
        void endOfBatch() throws IOException;
    }

    /** Returns the number of rows loaded. */
    static long receive(Wire client, CopyOptions options, CopyTarget target) throws IOException {
        Parser parser = options.nativeVarchar ? new NativeVarcharParser(target) : new DelimitedParser(options, target);
        client.send('F', new Fields().int16(0).string("").string("")); // No files to verify.
        while (true) {
            Message message = client.read();
            switch (message.type()) {
                case 'F' -> client.send('G', new Fields().int8(0).int16(0));
                case 'd' -> parser.feed(message.rest());
                case 'j' -> {
                    parser.endOfBatch();
                    report(client, options, target.finishBatch());
                    client.send('J');
                }
                case 'c' -> {
                    parser.endOfBatch();
                    report(client, options, target.finishBatch());
                    return target.close();
                }
                case 'H', 'S' -> {}
                case 'X' -> throw new EOFException("The client left during a COPY");
                default -> throw new SqlError("08000", 0, "COPY: from stdin failed: the client gave up");
            }
        }
    }

    /** Rejected rows are reported by number alone, little-endian. */
    private static void report(Wire client, CopyOptions options, List<Long> rejected) throws IOException {
        if (options.returnRejected && !rejected.isEmpty()) {
            Fields numbers = new Fields();
            rejected.forEach(row -> numbers.int64(Long.reverseBytes(row)));
            client.send('O', new Fields().string("").value(numbers.toBytes()));
        }
    }
}
