package io.github.camelvertica.testkit.vertica;

import java.util.List;

/** Translates SET and SHOW. */
final class Settings {
    /** Vertica's functions are found before PostgreSQL's of the same name. */
    private static final String SYSTEM_PATH = "public, v_catalog, stand_in, pg_catalog";

    static final String DEFAULTS = "SET search_path TO " + SYSTEM_PATH;

    private Settings() {}

    /** PostgreSQL's statement, or the empty one for a setting that is accepted and has no effect here. */
    static String set(Command command) {
        Cursor in = command.cursor();
        in.skip("SET");
        in.skip("SESSION");
        if (in.skip("SEARCH_PATH")) {
            List<Token> schemas = value(in).rest();
            return schemas.size() == 1 && schemas.get(0).is("DEFAULT")
                    ? DEFAULTS
                    : "SET search_path TO " + Expressions.render(schemas) + ", " + SYSTEM_PATH;
        } else if (in.skip("TIME", "ZONE") || in.skip("TIMEZONE")) {
            return "SET TIME ZONE " + Expressions.render(value(in).rest());
        } else if (in.skip("RUNTIMECAP")) {
            Token cap = value(in).next();
            String interval = cap.is("NONE", "DEFAULT") ? "'0'" : cap.text();
            return "SELECT set_config('statement_timeout', (extract(epoch FROM interval " + interval
                    + ") * 1000)::int::text, false)";
        } else if (in.at("CHARACTERISTICS")) {
            return Expressions.render(command.tokens());
        } else if (in.peek()
                .is(
                        "LOCALE",
                        "WORKLOAD",
                        "RESOURCE_POOL",
                        "GRACEPERIOD",
                        "MEMORYCAP",
                        "TEMPSPACECAP",
                        "IDLESESSIONTIMEOUT",
                        "MULTIPLEACTIVERESULTSETS",
                        "ROLE")) {
            return "";
        }
        throw SqlError.notEmulated(command.text());
    }

    /** Moves to the value of a setting. */
    static Cursor value(Cursor in) {
        if (!in.skip("TO")) {
            in.skip("=");
        }
        return in;
    }

    static String show(Command command) {
        Cursor in = command.cursor();
        in.skip("SHOW");
        String name = in.skip("TRANSACTION", "ISOLATION") ? "transaction_isolation" : Names.fold(in.next());
        String setting = name.equals("locale")
                ? "'en_US@collation=binary (LEN_KBINARY)'"
                : "current_setting(" + Names.literal(name) + ")";
        return "SELECT " + Names.literal(name) + " AS name, "
                + (name.equals("transaction_isolation") ? "upper(" + setting + ")" : setting) + " AS setting";
    }

    /** A user who was made with CREATE USER has only what was granted. Any other name is a superuser's. */
    static String user(String name) {
        return "SELECT set_config('role', rolname, false) FROM pg_roles WHERE rolname = " + Names.literal(name);
    }
}
