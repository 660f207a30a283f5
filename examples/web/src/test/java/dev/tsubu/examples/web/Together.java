package dev.tsubu.examples.web;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs tasks on threads of their own, released at one moment. */
final class Together {
    private Together() {}

    static <T> List<T> run(int threads, IntFunction<T> task) {
        CompletableFuture<Void> go = new CompletableFuture<>();
        List<CompletableFuture<T>> results = IntStream.range(0, threads)
                .mapToObj(n -> go.thenApplyAsync(unused -> task.apply(n), work -> new Thread(work).start()))
                .toList();
        go.complete(null);
        return results.stream().map(CompletableFuture::join).toList();
    }
}
