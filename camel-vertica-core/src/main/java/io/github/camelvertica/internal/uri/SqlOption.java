package io.github.camelvertica.internal.uri;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.Padding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;

/** The value of an option that takes SQL: inline text, a {@code classpath:} or {@code file:} resource, or a bean. */
public record SqlOption(String name, String value) {
    private static final Pattern BEAN = Pattern.compile("#(?:bean:)?([\\w.$-]+)");

    static boolean isReference(String value) {
        return isResource(value) || BEAN.matcher(value).matches();
    }

    /** Whether it is a bean that says that there is no SQL, as a Kamelet's does for a property that was left out. */
    boolean isAbsent(CamelContext context) {
        return BEAN.matcher(value).matches()
                && lookUp(context) instanceof Supplier<?> optional
                && optional.get() == null;
    }

    private @Nullable Object lookUp(CamelContext context) {
        return context.getRegistry().lookupByName(BEAN.matcher(value).replaceFirst("$1"));
    }

    private static boolean isResource(String value) {
        return value.startsWith("classpath:") || value.startsWith("file:");
    }

    /**
     * The SQL itself.
     *
     * @throws IllegalArgumentException if it cannot be found or read
     */
    public SqlSource load(CamelContext context) {
        String sql = isResource(value) ? read(context) : isReference(value) ? bean(context) : value;
        if (sql.indexOf(0) >= 0) {
            // A driver would end the statement there, or lose its connection.
            throw new IllegalArgumentException(name + " has the character U+0000, as UTF-16 does. Save it as UTF-8.");
        }
        return new SqlSource(name, Padding.withoutMark(sql), !isReference(value));
    }

    private String bean(CamelContext context) {
        Object bean = lookUp(context);
        if ((bean instanceof Supplier<?> optional ? optional.get() : bean) instanceof CharSequence sql) {
            return sql.toString();
        }
        throw new IllegalArgumentException(
                name + " refers to " + value + ", but there is no String bean of that name.");
    }

    private String read(CamelContext context) {
        try (InputStream in = ResourceHelper.resolveMandatoryResourceAsInputStream(context, value)) {
            // The decoder refuses other encodings, where new String() would change their text.
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(value + " is not UTF-8. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new IllegalArgumentException(name + " refers to " + value + ", which cannot be read.", e);
        }
    }
}
