package io.github.camelvertica.contract;

import org.junit.jupiter.api.Nested;

/** Everything that must hold on every database. A subclass only says which. */
abstract class ContractSuite {
    @Nested
    class Capabilities extends CapabilityContract {}

    @Nested
    class Catalogs extends CatalogContract {}

    @Nested
    class Values extends ValueContract {}

    @Nested
    class Placeholders extends PlaceholderContract {}

    @Nested
    class Selects extends SelectContract {}

    @Nested
    class Streams extends StreamContract {}

    @Nested
    class Lookups extends LookupContract {}

    @Nested
    class LookupLaw extends LookupLawContract {}

    @Nested
    class LookupCaches extends LookupCacheContract {}

    @Nested
    class LookupRoutes extends LookupRouteContract {}

    @Nested
    class ConcurrentLookups extends ConcurrentLookupContract {}

    @Nested
    class Executes extends ExecuteContract {}

    @Nested
    class ExecuteBatches extends ExecuteBatchContract {}

    @Nested
    class ExecuteRefusals extends ExecuteRefusalContract {}

    @Nested
    class SharedInserts extends SharedInsertContract {}

    @Nested
    class Scripts extends ScriptContract {}

    @Nested
    class Transactions extends TransactionContract {}

    @Nested
    class Loads extends LoadContract {}

    @Nested
    class LoadStrategies extends LoadStrategyContract {}

    @Nested
    class WriteLaw extends WriteLawContract {}

    @Nested
    class SmallLoads extends SmallLoadContract {}

    @Nested
    class LoadRejects extends LoadRejectContract {}

    @Nested
    class LoadSchemas extends LoadSchemaContract {}

    @Nested
    class LoadFields extends LoadFieldContract {}

    @Nested
    class LoadRoundTrips extends LoadRoundTripContract {}

    @Nested
    class LoadsWithOthers extends LoadConcurrencyContract {}

    @Nested
    class LoadTransactions extends LoadTransactionContract {}

    @Nested
    class CheckpointTables extends CheckpointTableContract {}

    @Nested
    class RouteLaw extends RouteLawContract {}

    @Nested
    class CallerTransactions extends CallerTransactionContract {}

    @Nested
    class Rejects extends RejectContract {}

    @Nested
    class Checkpoints extends CheckpointContract {}

    @Nested
    class Consumers extends ConsumerContract {}
}
