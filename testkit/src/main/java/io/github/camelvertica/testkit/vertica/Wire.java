package io.github.camelvertica.testkit.vertica;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;

/** Framed messages on a socket. Vertica's protocol descends from PostgreSQL's, so this serves both. */
final class Wire {
    private static final int BUFFER_BYTES = 32 * 1024;

    private final DataInputStream in;
    private final DataOutputStream out;

    Wire(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), BUFFER_BYTES));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), BUFFER_BYTES));
    }

    /** Sends what is pending, since the peer may be waiting for it, and reads the next message. */
    Message read() throws IOException {
        flush();
        return readBody((char) in.readUnsignedByte());
    }

    /** The messages that open a connection have no type byte. */
    Message readUntyped() throws IOException {
        flush();
        return readBody('\0');
    }

    private Message readBody(char type) throws IOException {
        byte[] body = new byte[in.readInt() - Integer.BYTES];
        in.readFully(body);
        return new Message(type, ByteBuffer.wrap(body));
    }

    void send(char type) throws IOException {
        send(type, new Fields());
    }

    void send(char type, Fields fields) throws IOException {
        sendByte(type);
        sendUntyped(fields);
    }

    void sendUntyped(Fields fields) throws IOException {
        byte[] body = fields.toBytes();
        out.writeInt(body.length + Integer.BYTES);
        out.write(body);
    }

    void sendByte(char value) throws IOException {
        out.write(value);
    }

    void flush() throws IOException {
        out.flush();
    }
}
