package io.github.camelvertica.internal.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Padding;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The values of a JSON object, a JSON array or JSON Lines, parsed as they are asked for. */
final class JsonText implements Text {
    private final JsonParser parser;
    private final Deque<Object> readAhead = new ArrayDeque<>(1);
    private boolean many;
    private boolean inArray;
    private boolean atValue;

    private JsonText(JsonParser parser) {
        this.parser = parser;
    }

    static JsonText open(Object body) {

        JsonText text;
        try {
            text = new JsonText(parserOf(body));
        } catch (IOException e) {
            throw JsonErrors.of(e);
        }
        try {
            text.start();
            return text;
        } catch (DocumentException e) {
            text.close();
            throw e;
        }
    }

    private static JsonParser parserOf(Object body) throws IOException {
        if (body instanceof byte[] bytes) {
            return Json.factory().createParser(bytes);
        }
        InputStream stream = Text.bytesOf(body);
        if (stream != null) {
            return Json.factory().createParser(stream);
        } else if (body instanceof Reader reader) {
            return Json.factory().createParser(withoutMark(reader));
        }
        return Json.factory().createParser(Padding.withoutMark(body.toString()));
    }

    /** Jackson skips the mark in bytes, but not in characters that were decoded elsewhere. */
    private static Reader withoutMark(Reader reader) throws IOException {
        PushbackReader rest = new PushbackReader(reader);
        int first = rest.read();
        if (first >= 0 && first != Padding.BYTE_ORDER_MARK) {
            rest.unread(first);
        }
        return rest;
    }

    /** One object and JSON Lines begin alike, so the first value is read to see what follows it. */
    private void start() {
        if (advance() && !many) {
            Object first = next();
            if (!(first instanceof Map)) {
                throw new DocumentException(
                        "The text is a single JSON value, not an object.",
                        "Give a JSON object, a JSON array of objects, or JSON Lines.");
            }
            many = advance();
            readAhead.add(first);
        }
    }

    @Override
    public boolean isMany() {
        return many;
    }

    @Override
    public boolean hasNext() {
        return !readAhead.isEmpty() || advance();
    }

    @Override
    public @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        } else if (!readAhead.isEmpty()) {
            return readAhead.remove();
        }
        atValue = false;
        try {
            return Json.read(parser);
        } catch (NumberFormatException quotesTheNumber) {
            throw JsonErrors.hugeExponent(parser.currentTokenLocation());
        } catch (IOException e) {
            throw JsonErrors.of(e);
        }
    }

    private boolean advance() {
        try {
            while (!atValue && parser.nextToken() != null) {
                if (parser.hasToken(inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                    inArray = !inArray;
                    many = true;
                } else {
                    atValue = true;
                }
            }
            return atValue;
        } catch (IOException e) {
            throw JsonErrors.of(e);
        }
    }

    @Override
    public void close() {
        try {
            parser.close();
        } catch (IOException e) {
            throw JsonErrors.of(e);
        }
    }
}
