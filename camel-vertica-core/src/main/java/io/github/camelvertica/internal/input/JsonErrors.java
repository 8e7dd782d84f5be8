package io.github.camelvertica.internal.input;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.github.camelvertica.document.DocumentException;
import java.io.CharConversionException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Says why JSON text could not be read. Jackson's messages quote the text, so most are not kept as the cause. */
final class JsonErrors {
    private JsonErrors() {}

    static DocumentException of(IOException e) {
        if (e instanceof StreamConstraintsException limit) {
            String which = limit.getOriginalMessage().replaceFirst(", from `.*`", "");
            return new DocumentException("The JSON is past a limit: " + which + ".", "Send smaller documents.", e);
        } else if (e instanceof CharConversionException) {
            return new DocumentException("The JSON is not in a Unicode encoding.", "Save it as UTF-8.");
        } else if (e instanceof JsonProcessingException syntax) {
            return new DocumentException(
                    "The JSON " + problem(syntax) + where(syntax.getLocation()) + ".",
                    "Give a JSON object, a JSON array of objects, or JSON Lines, in UTF-8.");
        }
        return Text.unreadable(e);
    }

    static DocumentException hugeExponent(JsonLocation at) {
        return new DocumentException(
                "The JSON has a number whose exponent is out of range" + where(at) + ".", "Correct it, or quote it.");
    }

    private static String where(@Nullable JsonLocation at) {
        return at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }

    private static String problem(JsonProcessingException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "ends too early";
        } else if (message.startsWith("Duplicate field")) {
            return "names a field twice";
        } else if (message.startsWith("Invalid UTF-8")) {
            // Jackson says the same of good UTF-8 outside a string.
            return "is not UTF-8, or has a stray character such as a curly quote or a byte-order mark,";
        }
        return "has a syntax error";
    }
}
