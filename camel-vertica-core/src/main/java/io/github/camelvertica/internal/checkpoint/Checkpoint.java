package io.github.camelvertica.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.jdbc.StatementException;

/**
 * A name under which positions are kept, one for each key.
 *
 * @param tracks what the positions are of. It is stored with each, so that none is taken for something that it is not.
 */
public record Checkpoint(String name, String tracks) {
    /** The version of what is stored. A later one may add columns and change what a position means, but removes no column. */
    public static final int FORMAT = 1;

    /** The key of a checkpoint that has only one position. */
    public static final String NO_KEY = "";

    static final int MAX_NAME_BYTES = 200;
    static final int MAX_TEXT_BYTES = 1_000;

    /** @throws IllegalArgumentException if the name cannot be stored */
    public Checkpoint {
        if (name.isBlank()
                || !name.equals(name.strip())
                || name.getBytes(UTF_8).length > MAX_NAME_BYTES
                || name.chars().anyMatch(c -> c == '=' || Character.isISOControl(c))) {
            throw new IllegalArgumentException(
                    "checkpoint must be a name of 1 to " + MAX_NAME_BYTES + " bytes, without = or spaces at its ends.");
        }
    }

    /** @throws StatementException unless a position that was stored with these is one of ours */
    public void checkStored(long format, String storedTracks) {
        if (format > FORMAT) {
            throw new StatementException(
                    "The checkpoint '" + name + "' was written by a newer release, in format " + format
                            + ". This release reads format " + FORMAT + ".",
                    "Run the newer release, or choose another checkpoint.");
        } else if (!storedTracks.equals(tracks)) {
            throw new StatementException(
                    "The checkpoint '" + name + "' tracks " + storedTracks + ", but this step tracks " + tracks + ".",
                    "Choose another name, or delete the checkpoint to start again.");
        }
    }

    /** For a stored position that cannot be read, as after an edit by hand. */
    public StatementException unreadable(String expected) {
        return new StatementException(
                "The stored position of the checkpoint '" + name + "' is not " + expected + ".",
                "Correct it, or delete the checkpoint to start again.");
    }

    /** For a compare-and-set that found another position than the one that had been read. */
    public StatementException moved() {
        return StatementException.conflict(
                "The checkpoint '" + name + "' was moved by another instance or exchange.",
                "Send it again, or set retries: what has been written is then skipped. A consumer goes on from there by itself.");
    }

    /** A stored position that must be an integer. */
    public long integer(String position) {
        try {
            return Long.parseLong(position.strip());
        } catch (NumberFormatException e) {
            throw unreadable("an integer");
        }
    }
}
