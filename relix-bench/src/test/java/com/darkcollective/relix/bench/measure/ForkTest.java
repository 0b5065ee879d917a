package com.darkcollective.relix.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ForkTest {
    public static void main(String[] arguments) throws IOException {
        Fork.serve(request -> {
            System.out.println("a library's chatter");
            switch (request.get(0)) {
                case "overflow" -> throw new IllegalStateException(new StackOverflowError());
                case "hang" -> Thread.sleep(Long.MAX_VALUE);
                default -> {}
            }
            return new double[] {Double.parseDouble(request.get(1)), 2};
        });
    }

    @Test
    void aForkOutlivesAFailureButNotItsTimeLimit() throws Exception {
        try (Fork fork = new Fork(ForkTest.class)) {
            assertThatThrownBy(() -> fork.ask(Effort.PATIENCE, "overflow")).hasMessage("stack overflow");
            assertThat(fork.figures(Effort.PATIENCE, "echo", 1.5)).containsExactly(1.5, 2);

            assertThatThrownBy(() -> fork.ask(Duration.ofMillis(50), "hang"))
                    .isInstanceOfSatisfying(
                            Fork.Failure.class,
                            failure -> assertThat(failure.timedOut).isTrue());
            assertThat(fork.isClosed()).isTrue();
        }
    }
}
