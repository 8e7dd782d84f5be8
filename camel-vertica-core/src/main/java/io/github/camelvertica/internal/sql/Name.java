package io.github.camelvertica.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of a schema, table or column as a user gives it. In double quotes it is exact, and may hold anything. */
public record Name(String text, boolean quoted) {
    private static final Pattern PART = Pattern.compile("\\s*+(?:\"((?:[^\"\\x00]++|\"\")++)\"\\s*+|([^\".\\x00]++))");

    /** @throws IllegalArgumentException unless the text is one name */
    public static Name parse(String text) {
        List<Name> parts = parseDotted(text);
        if (parts.size() != 1) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a single name. Put it in double quotes if it is.");
        }
        return parts.get(0);
    }

    static List<Name> parseDotted(String text) {
        List<Name> parts = new ArrayList<>();
        Matcher part = PART.matcher(text);
        int at = 0;
        while (part.region(at, text.length()).lookingAt()) {
            parts.add(
                    part.group(1) == null
                            ? new Name(part.group(2).strip(), false)
                            : new Name(part.group(1).replace("\"\"", "\""), true));
            if (part.end() == text.length()) {
                return List.copyOf(parts);
            } else if (text.charAt(part.end()) != '.') {
                break;
            }
            at = part.end() + 1;
        }
        throw new IllegalArgumentException("'" + text + "' is not a name. Write name, schema.name or \"Exact Name\".");
    }

    /** The name as the database stores it, or at least finds it. */
    public String resolved(Lexicon lexicon) {
        return quoted ? text : lexicon.fold(text);
    }

    /** Whether the database takes this for the name that it has stored. */
    public boolean finds(String stored, Lexicon lexicon) {
        return lexicon.folding() != null ? stored.equals(resolved(lexicon)) : stored.equalsIgnoreCase(text);
    }

    /** Always quoted, so that a reserved word works. */
    public String sql(Lexicon lexicon) {
        lexicon.checkLength(text);
        return lexicon.quote(resolved(lexicon));
    }

    @Override
    public String toString() {
        return quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
