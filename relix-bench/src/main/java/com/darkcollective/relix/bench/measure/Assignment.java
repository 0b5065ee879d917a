package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.SqlText;
import com.darkcollective.relix.bench.workload.Workload;
import java.nio.file.Path;
import java.util.List;

/** What a forked JVM is to do: one side, on some of the cases of one workload. */
record Assignment(Side side, Workload workload, List<String> cases, Effort effort, Path corpus) {
    /**
     * The flags of every forked JVM. The stack has its default size. The heap is fixed, and its young generation holds
     * many calls' garbage, so that a large plan is seldom copied while it is being optimized.
     */
    static final List<String> JVM_FLAGS = List.of("-Xms2g", "-Xmx2g", "-Xmn1g", "-XX:+UseParallelGC");

    /** No file name holds it. */
    private static final String SEPARATOR = "/";

    Assignment only(List<String> some) {
        return new Assignment(side, workload, List.copyOf(some), effort, corpus);
    }

    Task<?> prepare(String name) {
        Problem problem = workload.problem(name);
        return workload instanceof SqlText text
                ? side.prepareText(problem, text.corpus().dialect())
                : side.prepare(problem);
    }

    String encode() {
        return String.join(SEPARATOR, side.name(), workload.label(), effort.name(), String.join(SEPARATOR, cases));
    }

    static Assignment decode(String text, Path corpus) {
        List<String> parts = List.of(text.split(SEPARATOR, -1));
        return new Assignment(
                Side.valueOf(parts.get(0)),
                Workload.named(parts.get(1), corpus).orElseThrow(),
                parts.subList(3, parts.size()),
                Effort.valueOf(parts.get(2)),
                corpus);
    }
}
