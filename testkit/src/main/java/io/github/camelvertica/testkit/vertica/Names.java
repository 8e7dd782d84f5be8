package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Vertica's names ignore ASCII case even in quotes, keep their spelling, and may be twice as long as PostgreSQL's. */
final class Names {
    private static final int MAX_BYTES = 128;
    private static final int POSTGRES_MAX_BYTES = 63;

    private Names() {}

    /** The name that PostgreSQL knows. */
    static String fold(Token token) {
        StringBuilder folded = new StringBuilder();
        token.name().chars().forEach(c -> folded.append((char) (c < 128 ? Character.toLowerCase(c) : c)));
        byte[] bytes = folded.toString().getBytes(UTF_8);
        if (bytes.length > MAX_BYTES) {
            throw new SqlError("42622", 0, "Identifier " + token.text() + " is longer than " + MAX_BYTES + " octets");
        }
        return bytes.length <= POSTGRES_MAX_BYTES
                ? folded.toString()
                : "long_" + UUID.nameUUIDFromBytes(bytes).toString().replace('-', '_');
    }

    static String toPostgres(Token token) {
        String folded = fold(token);
        if (folded.equals("v_temp_schema")) {
            return "pg_temp";
        }
        return token.kind() == Token.Kind.QUOTED_NAME ? quote(folded) : folded;
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The spellings of a query's aliases, by folded name. */
    static Map<String, String> aliases(Command query) {
        Map<String, String> spellings = new HashMap<>();
        collect(query.tokens(), spellings, "AS");
        return spellings;
    }

    /** SQL that hands the spellings of the names that this DDL declares to the trigger in rules.sql. */
    static String declare(Command ddl) {
        Map<String, String> spellings = new HashMap<>();
        collect(
                ddl.tokens(),
                spellings,
                "",
                ",",
                ".",
                "TABLE",
                "VIEW",
                "SCHEMA",
                "EXISTS",
                "AS",
                "ADD",
                "COLUMN",
                "TO");
        return "SET LOCAL stand_in.spellings = "
                + literal(spellings.entrySet().stream()
                        .map(name -> Values.jsonString(name.getKey()) + ":" + Values.jsonString(name.getValue()))
                        .collect(Collectors.joining(",", "{", "}")));
    }

    private static void collect(List<Token> tokens, Map<String, String> spellings, String... after) {
        Token previous = Token.NONE;
        for (Token token : tokens) {
            // CAST(x AS DATE) must not change the spelling of a column named date.
            if (token.isName() && previous.is(after)) {
                spellings.putIfAbsent(fold(token), token.name());
            } else if (!previous.is("CAST")) {
                collect(token.inside(), spellings, after);
            }
            previous = token;
        }
    }
}
