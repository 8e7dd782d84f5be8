package io.github.camelvertica.testkit.vertica;

import java.io.IOException;
import java.util.List;

/** Turns one statement of Vertica's into PostgreSQL's. */
final class Translator {
    private Translator() {}

    /** The statement itself, and what must run before it in the same transaction. */
    record Translation(List<String> before, String sql) {}

    static Translation translate(Command command, NullOrder.Parser parser) throws IOException {
        Refusals.check(command);
        return switch (command.kind()) {
            case DDL -> new Translation(List.of(Names.declare(command)), TableDdl.translate(command));
            case DML -> new Translation(List.of(beforeDml(command)), query(command, parser));
            case OTHER -> new Translation(List.of(), Locks.forLockTable(command));
            case QUERY ->
                new Translation(
                        List.of(), command.verb().equals("SHOW") ? Settings.show(command) : query(command, parser));
            default -> new Translation(List.of(), Expressions.render(command.tokens()));
        };
    }

    private static String query(Command command, NullOrder.Parser parser) throws IOException {
        return Expressions.render(NullOrder.place(Epochs.translate(command.tokens()), parser));
    }

    private static String beforeDml(Command command) {
        String lock = Locks.take(command.target(), !command.verb().equals("INSERT"));
        String target = Names.literal(Expressions.render(command.target()));
        return switch (command.verb()) {
            case "MERGE" ->
                lock
                        + "; SELECT stand_in.check_merge_target(%1$s), stand_in.require(%1$s, 'INSERT', 'UPDATE', 'DELETE')"
                                .formatted(target);
            case "DELETE" -> lock;
            default -> lock + "; SELECT stand_in.require_for_keys(" + target + ")";
        };
    }
}
