package io.github.camelvertica.select.internal.follow;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.checkpoint.Move;
import io.github.camelvertica.internal.checkpoint.PositionStore;
import java.util.Objects;
import org.apache.camel.spi.StateRepository;
import org.jspecify.annotations.Nullable;

/**
 * A consumer's position in one of Camel's state repositories, under the checkpoint's name, as JSON:
 * <code>{"format": 1, "tracks": "…", "position": "…"}</code>. A repository has no compare-and-set, so only the consumers of one JVM fence each other.
 */
public record RepositoryStore(Checkpoint checkpoint, StateRepository<String, String> repository)
        implements PositionStore {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public @Nullable String read() {
        String text = repository.getState(checkpoint.name());
        if (text == null || text.isBlank()) {
            return null;
        }
        JsonNode stored;
        try {
            stored = JSON.readTree(text);
        } catch (JsonProcessingException e) {
            stored = MissingNode.getInstance();
        }
        if (!stored.path("format").isIntegralNumber()) {
            throw checkpoint.unreadable("JSON with a format, as a consumer writes it");
        }
        checkpoint.checkStored(
                stored.path("format").asLong(), stored.path("tracks").asText());
        if (!stored.hasNonNull("position")) {
            throw checkpoint.unreadable("there");
        }
        return stored.path("position").asText();
    }

    @Override
    public void move(Move move) {
        synchronized (repository) {
            if (!Objects.equals(read(), move.from())) {
                throw checkpoint.moved();
            }
            repository.setState(
                    checkpoint.name(),
                    JSON.createObjectNode()
                            .put("format", Checkpoint.FORMAT)
                            .put("tracks", checkpoint.tracks())
                            .put("position", move.to())
                            .toString());
        }
    }
}
