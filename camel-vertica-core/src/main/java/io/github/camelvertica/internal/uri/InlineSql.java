package io.github.camelvertica.internal.uri;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes the SQL out of one URI's parameters, as it was written, and refuses it where Camel may have changed it.
 *
 * <p>Behind {@code to} the URI arrives as written. Behind {@code toD}, {@code enrich} and {@code recipientList} it
 * arrives normalised, with everything outside {@code RAW(...)} decoded and encoded again, after which a plus cannot be
 * told from a space, nor {@code '%41'} from {@code 'A'}. Inside {@code RAW(...)} each percent sign has become {@code %25}.
 */
public final class InlineSql {
    static final String ADVICE = "Put it in a classpath: or file: resource, or in a #bean.";

    private static final Pattern RAW = Pattern.compile("RAW\\((.*)\\)|RAW\\{(.*)}", Pattern.DOTALL);
    private static final Pattern BARE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Pattern OPTION_NAME = Pattern.compile("\\p{L}.*(?<![ )])");
    private static final Pattern ENCODED = Pattern.compile("[\\w.*/-]*+([+%][\\w.*/-]*+)++");

    /** Names, lists of names, keys and references: nothing in them is changed by normalising. */
    private static final Pattern PLAIN = Pattern.compile("[\\w$.,=:#*/-]*");

    private final CamelContext context;
    private final String uri;
    private final Set<String> sqlOptions;
    private final boolean normalised;
    private boolean mayCollide;

    public InlineSql(CamelContext context, String uri, Set<String> sqlOptions) {
        this.context = context;
        this.uri = uri;
        this.sqlOptions = sqlOptions;
        normalised = (uri.startsWith("//", uri.indexOf(':') + 1) || RouteSources.mayHaveLostAnOption(context, uri))
                && !BARE_PERCENT.matcher(uri).find()
                && !RouteSources.sendsTo(context, uri);
    }

    /** Removes the SQL options from the parameters, and leaves the others ready for Camel to bind. */
    public Map<String, SqlOption> take(Map<String, Object> parameters) {
        Map<String, SqlOption> taken = new HashMap<>();
        for (String key : List.copyOf(parameters.keySet())) {
            String option = sqlOption(key);
            Object value = requireNonNull(parameters.get(key));
            if (!OPTION_NAME.matcher(key).matches()) {
                throw new IllegalArgumentException("An '&' ends an option, so '" + key + "' was taken for the next one."
                        + " Write the SQL inside RAW(...), or inside RAW{...} if it has ')&'.");
            } else if (value instanceof List || (option != null && taken.containsKey(option))) {
                throw new IllegalArgumentException("The option " + key + " is given more than once.");
            } else if (option != null) {
                taken.put(option, new SqlOption(option, asWritten(option, value.toString())));
                parameters.remove(key);
            } else if (value instanceof String text && isEncoded(text)) {
                parameters.put(key, URLDecoder.decode(text, UTF_8));
            }
        }
        if (!parameters.isEmpty()) {
            URISupport.resolveRawParameterValues(parameters);
        }
        RouteSources.lineBreakIn(context, uri, key -> sqlOption(key) != null).ifPresent(option -> {
            throw new IllegalArgumentException("Camel removes the line breaks in " + option
                    + ", which joins its words. Write it on one line. In YAML, write '" + option + ": >' in place of '"
                    + option + ": |', and indent every line alike. Or: " + ADVICE);
        });
        taken.values().removeIf(option -> option.isAbsent(context));
        return taken;
    }

    /** Whether another URI, with other SQL, may normalise to the same key in Camel's registry of endpoints. */
    public boolean mayCollide() {
        return mayCollide;
    }

    private @Nullable String sqlOption(String key) {
        String name = key.replace("-", "");
        return sqlOptions.stream().filter(name::equalsIgnoreCase).findFirst().orElse(null);
    }

    private String asWritten(String option, String value) {
        Matcher raw = RAW.matcher(value);
        if (raw.matches()) {
            String sql = raw.group(1) == null ? raw.group(2) : raw.group(1);
            mayCollide |= sql.contains("%");
            return withoutYamlEscapes(option, normalised ? sql.replace("%25", "%") : sql);
        } else if (!isEncoded(value)) {
            mayCollide |= !PLAIN.matcher(value).matches();
            return value;
        }
        String decoded = URLDecoder.decode(value, UTF_8);
        // In a condition, "id%30=0" has already become "id0=0", which looks plain.
        boolean expression = (option.equals("where") || option.equals("sql")) && !SqlOption.isReference(decoded);
        if (expression || !PLAIN.matcher(decoded).matches()) {
            throw new IllegalArgumentException("Camel has encoded " + option + ", as it does behind toD, enrich and"
                    + " recipientList and beside an unset {{?property}}, and what was written cannot be recovered. Write "
                    + option + "=RAW(...). Or: " + ADVICE);
        }
        return decoded;
    }

    /** YAML's {@code parameters:} also writes each percent sign in {@code RAW(...)} as {@code %25}. */
    private String withoutYamlEscapes(String option, String sql) {
        if (!sql.contains("%25") || sql.replace("%25", "").contains("%")) {
            return sql;
        }
        return switch (RouteSources.originOfEscapes(context, sql)) {
            case AUTHOR -> sql;
            case YAML_LOADER -> sql.replace("%25", "%");
            case UNKNOWN ->
                throw new IllegalArgumentException(
                        "A %25 in " + option + " may be a % that Camel has encoded, as it does"
                                + " for RAW(...) in YAML parameters. Leave RAW(...) out. Or: " + ADVICE);
        };
    }

    private boolean isEncoded(String value) {
        return normalised && ENCODED.matcher(value).matches();
    }
}
