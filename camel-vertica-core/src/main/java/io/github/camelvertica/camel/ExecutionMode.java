package io.github.camelvertica.camel;

/** Whether a step runs, and whether it is checked against the database when its route starts. */
public enum ExecutionMode {
    ExecuteOnly,
    ValidateAndExecute,
    Disabled
}
