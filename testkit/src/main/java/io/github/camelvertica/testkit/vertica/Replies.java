package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that the stand-in sends once a client has logged in. */
final class Replies {
    private final Wire client;
    private final boolean binary;

    Replies(Wire client, boolean binary) {
        this.client = client;
        this.binary = binary;
    }

    void status(String name, String value) throws IOException {
        client.send('S', new Fields().string(name).string(value));
    }

    void parameters(List<Column> parameters) throws IOException {
        Fields fields = new Fields().int16(parameters.size());
        // Unlike what the protocol guide says, the size of the type pool is left out when there are no parameters.
        if (!parameters.isEmpty()) {
            fields.int32(0);
        }
        for (Column parameter : parameters) {
            fields.int8(0)
                    .int32(parameter.oid())
                    .int32(parameter.verticaModifier())
                    .int16(0);
        }
        client.send('t', fields);
    }

    void columns(List<Column> columns) throws IOException {
        Fields fields = new Fields().int16(columns.size()).int32(0);
        int number = 0;
        for (Column column : columns) {
            fields.string(column.label()).int64(0).int16(++number).int16(0); // No table, and no parent column.
            fields.int8(0).int32(column.oid()).int16(column.array() ? -1 : column.type().size);
            fields.int16(column.nullable() ? 1 : 0).int16(0); // Not an identity.
            fields.int32(column.verticaModifier()).int16(binary ? 1 : 0);
        }
        client.send('T', fields);
    }

    /** The kind of a statement, and the COPY that can take the place of a batch of it, if any. */
    void command(Command command, String copy) throws IOException {
        client.send(
                'm',
                new Fields().string(command.tag()).int16(copy.isEmpty() ? 0 : 1).string(copy));
    }

    /** Which of these columns {@link #row} needs in PostgreSQL's binary format. */
    List<Boolean> binaryColumns(List<Column> columns) {
        return columns.stream()
                .map(column -> binary && Values.needsBinary(column))
                .toList();
    }

    void row(List<Column> columns, Message postgresRow) throws IOException {
        List<byte @Nullable []> values = postgresRow.values(postgresRow.int16());
        Fields fields = new Fields().int16(values.size());
        for (int i = 0; i < values.size(); i++) {
            byte[] value = values.get(i);
            fields.value(value == null ? null : Values.toClient(columns.get(i), value, binary));
        }
        client.send('D', fields);
    }

    /** A count travels as a result of one row and one column. */
    void count(long count) throws IOException {
        client.send(
                'D',
                new Fields()
                        .int16(1)
                        .value(
                                binary
                                        ? Values.int64(count)
                                        : Long.toString(count).getBytes(UTF_8)));
    }

    void complete(String tag) throws IOException {
        client.send('C', new Fields().string(tag));
    }
}
