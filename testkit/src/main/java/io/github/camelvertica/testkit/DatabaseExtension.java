package io.github.camelvertica.testkit;

import java.lang.reflect.Field;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Carries out {@link OnDatabase}. JUnit closes the database with the test's store. */
final class DatabaseExtension implements ExecutionCondition, BeforeEachCallback, ParameterResolver {
    private static final Namespace NAMESPACE = Namespace.create(DatabaseExtension.class);
    private static final Set<Engine> REPORTED = ConcurrentHashMap.newKeySet();

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        Engine engine = engine(context);
        Optional<String> reason = engine.whyUnavailable();
        if (reason.isEmpty()) {
            return ConditionEvaluationResult.enabled(engine + " is available");
        }
        String message = "Skipping the tests on " + engine + ": " + reason.get();
        // Maven shows how many tests were skipped, but not why.
        if (REPORTED.add(engine)) {
            System.out.println(message);
        }
        return ConditionEvaluationResult.disabled(message);
    }

    @Override
    public void beforeEach(ExtensionContext context) throws SQLException, IllegalAccessException {
        TestDatabase database = engine(context).create();
        context.getStore(NAMESPACE).put(TestDatabase.class, database);
        Object test = context.getRequiredTestInstance();
        for (Field field : ReflectionSupport.findFields(
                test.getClass(), found -> found.getType() == TestDatabase.class, HierarchyTraversalMode.TOP_DOWN)) {
            field.setAccessible(true);
            field.set(test, database);
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == TestDatabase.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return Objects.requireNonNull(context.getStore(NAMESPACE).get(TestDatabase.class));
    }

    private static Engine engine(ExtensionContext context) {
        return AnnotationSupport.findAnnotation(
                        context.getRequiredTestClass(), OnDatabase.class, context.getEnclosingTestClasses())
                .orElseThrow()
                .value();
    }
}
