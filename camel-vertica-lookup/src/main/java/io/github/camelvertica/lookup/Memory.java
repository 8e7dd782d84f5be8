package io.github.camelvertica.lookup;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Answers that are kept between exchanges. None is used after we have written to a table that it came from. */
interface Memory {
    /** Keeps nothing. */
    Memory NONE = new Memory() {
        @Override
        public @Nullable Answer recall(Question question, LookupPlan plan) {
            return null;
        }

        @Override
        public void answer(List<Question> questions, Fetcher fetcher, BiConsumer<Question, Answer> answers) {
            fetcher.fetch(questions, answers);
        }
    };

    /** The answer, if it is known without waiting. */
    @Nullable
    Answer recall(Question question, LookupPlan plan);

    /** Gives each of these distinct questions its answer, from the database where it must. */
    void answer(List<Question> questions, Fetcher fetcher, BiConsumer<Question, Answer> answers);
}
