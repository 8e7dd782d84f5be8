package io.github.camelvertica.camel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.support.ResourceHelper;

/** The value of an option that takes SQL: inline text, a {@code classpath:} or {@code file:} resource, or a bean. */
public record SqlOption(String name, String value) {
    private static final Pattern BEAN = Pattern.compile("#(?:bean:)?([\\w.$-]+)");

    static boolean isReference(String value) {
        return isResource(value) || BEAN.matcher(value).matches();
    }

    private static boolean isResource(String value) {
        return value.startsWith("classpath:") || value.startsWith("file:");
    }

    /**
     * The SQL itself, checked as far as it can be before the database is known.
     *
     * @throws IllegalArgumentException if it cannot be found, or no database could take it
     */
    public SqlSource load(CamelContext context) {
        Matcher bean = BEAN.matcher(value);
        SqlSource source;
        if (bean.matches()) {
            if (!(context.getRegistry().lookupByName(bean.group(1)) instanceof CharSequence sql)) {
                throw new IllegalArgumentException(
                        name + " refers to " + value + ", but there is no String bean of that name.");
            }
            source = new SqlSource(name, sql.toString(), false);
        } else {
            source = isResource(value) ? new SqlSource(name, read(context), false) : new SqlSource(name, value, true);
        }
        source.checkWithAnyDialect(source::scan);
        return source;
    }

    private String read(CamelContext context) {
        try (InputStream in = ResourceHelper.resolveMandatoryResourceAsInputStream(context, value)) {
            // The decoder refuses other encodings, where new String() would change their text.
            String sql = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString();
            return sql.startsWith("\ufeff") ? sql.substring(1) : sql;
        } catch (java.nio.charset.CharacterCodingException e) {
            throw new IllegalArgumentException(value + " is not UTF-8. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new IllegalArgumentException(name + " refers to " + value + ", which cannot be read.", e);
        }
    }
}
