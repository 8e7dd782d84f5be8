package io.github.camelvertica.springboot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;

/** A build step, left out of the jar. It writes what IDEs complete from Camel's own JSON, so that the two agree. */
public final class MetadataWriter {
    private static final ObjectMapper JSON = new ObjectMapper();

    private MetadataWriter() {}

    /** @param args the {@code META-INF} folder of the compiled classes */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        JsonNode metadata = JSON.readTree(
                folder.resolve("additional-spring-configuration-metadata.json").toFile());
        for (Resource resource : new PathMatchingResourcePatternResolver()
                .getResources("classpath*:META-INF/io/github/camelvertica/*/*.json")) {
            try (InputStream in = resource.getInputStream()) {
                JsonNode component = JSON.readTree(in);
                String prefix =
                        "camel.component." + component.at("/component/scheme").asText() + ".";
                for (Map.Entry<String, JsonNode> option :
                        component.path("componentProperties").properties()) {
                    String name =
                            option.getKey().replaceAll("(?=\\p{Upper})", "-").toLowerCase(Locale.ROOT);
                    describe(
                            metadata.withArrayProperty("properties").addObject().put("name", prefix + name),
                            option.getValue());
                }
            }
        }
        JSON.writerWithDefaultPrettyPrinter()
                .writeValue(folder.resolve("spring-configuration-metadata.json").toFile(), metadata);
    }

    private static void describe(ObjectNode property, JsonNode option) {
        String type = option.path("javaType").asText();
        Class<?> primitive = ClassUtils.resolvePrimitiveClassName(type);
        if (primitive != null) {
            type = ClassUtils.resolvePrimitiveIfNecessary(primitive).getName();
        } else if (option.path("type").asText().equals("object")) {
            // It is given as #name.
            type = String.class.getName();
        }
        property.put("type", type).set("description", option.get("description"));
        // Camel gives false as the default of a Boolean that is null.
        if (option.has("defaultValue") && !option.path("javaType").asText().equals(Boolean.class.getName())) {
            property.set("defaultValue", option.get("defaultValue"));
        }
    }
}
